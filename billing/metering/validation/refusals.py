from larkspur.core.refusals import Conflict, Refusal


class NoFindingsChosen(Refusal):
    code = "no_findings_chosen"
    message = "Choose at least one finding."
    field = "findings"


class UnknownFindings(Refusal):
    code = "unknown_findings"
    message = "There is no finding {which}."
    field = "findings"


class FindingClosed(Conflict):
    code = "finding_closed"
    message = "Finding {which} is no longer open."


class NoReadsToChange(Conflict):
    code = "no_reads_to_change"
    message = "Finding {which} is about reads that never came, so it has none to change."


class NothingUsual(Conflict):
    code = "nothing_usual"
    message = "Finding {which} has no earlier reads to take usual values from. Enter a value."
    field = "kwh"


class BadLimit(Refusal):
    code = "bad_limit"
    message = "Enter a whole number from {least:,} to {most:,}."


class UnknownLimit(Refusal):
    code = "unknown_limit"
    message = "This rule has no limit called {name}. Its limits are: {known}."
    field = "limits"
