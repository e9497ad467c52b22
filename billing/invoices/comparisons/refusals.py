from larkspur.core.refusals import Conflict, Refusal


class NothingToCompare(Refusal):
    code = "nothing_to_compare"
    message = "Choose at least one plan."
    field = "plans"


class TooMuchToCompare(Refusal):
    code = "too_much_to_compare"
    message = "A comparison takes at most {most:,} {what}."


class UnknownInComparison(Refusal):
    code = "unknown_in_comparison"
    message = "There is no {what} {codes}."


class CalendarNeeded(Refusal):
    code = "calendar_needed"
    message = "These charges use rate classes or holidays, so they need a calendar."
    field = "calendar"


class ComparisonNotDone(Conflict):
    code = "comparison_not_done"
    message = "This comparison has not finished. Follow job {job}."
