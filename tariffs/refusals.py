"""Why a change to reference data, or a horizon, is refused."""

from larkspur.core.refusals import Conflict, Refusal


class DayNotInCalendar(Refusal):
    code = "day_not_in_calendar"
    message = "Calendar {calendar} doesn't have {day}. Enter a weekly pattern for it first."


class HolidayIsAllDay(Refusal):
    code = "holiday_is_all_day"
    message = (
        "A holiday has one class from 00:00 to 24:00. Change the times, or leave out the name."
    )
    field = "holiday"


class UnknownRegion(Refusal):
    code = "unknown_region"
    message = "No holidays are known for {region!r} in {year}. Use a code such as AU-NSW or GB-ENG."
    field = "region"


class BadDirection(Refusal):
    code = "bad_direction"
    message = "Meter point {meter_point} must measure 'import' or 'export', not {direction!r}."
    field = "direction"


class MeterPointExists(Refusal):
    code = "meter_point_exists"
    message = "Meter point {meter_point} is already known. Relink it to move it to another site."
    field = "meter_point"


class DirectionIsFixed(Refusal):
    code = "direction_is_fixed"
    message = "Meter point {meter_point} measures {direction}. Correct its direction first."
    field = "direction"


class NeverLinked(Refusal):
    code = "never_linked"
    message = "Meter point {meter_point} is at no site. Add it to one, with the right direction."
    field = "meter_point"


class NotSupplied(Refusal):
    code = "not_supplied"
    message = "Site {site} is not supplied on {day}."


class BeforeSupply(Refusal):
    code = "before_supply"
    message = (
        "Supply at site {site} began on {began}. Choose that day or a later one, or say that "
        "supply started earlier."
    )
    field = "first_day"


class SiteHasNoNode(Refusal):
    code = "site_has_no_node"
    message = "Site {site} has no market node. Add it again as a new site."
    field = "site"


class PlanNotInForce(Refusal):
    code = "plan_not_in_force"
    message = "Plan {plan} has no terms on {day}. Choose a later day, or give it earlier terms."
    field = "plan"


class BadCustomer(Refusal):
    code = "bad_customer"
    message = "Customer {customer}: {why}."


class CustomerChanged(Conflict):
    code = "changed_meanwhile"
    message = "Someone changed these details after you opened them. Open them again."


class BadPlanTerms(Refusal):
    code = "bad_plan_terms"
    message = "{name}: {why}"


class MovesToItself(Refusal):
    code = "moves_to_itself"
    message = "Name another plan for the sites above the threshold, or none."
    field = "moves_to"


class NothingToMove(Refusal):
    code = "nothing_to_move"
    message = "No such {what} is recorded for {moved_from} that could be moved to {day}."
    field = "moved_from"


class Overtaken(Conflict):
    code = "assertion_overtaken"
    message = "All that assertion {number} changed has been changed again. First revert: {later}."


class StillNeeded(Conflict):
    code = "assertion_still_needed"
    message = (
        "Reverting assertion {number} would leave site {site} supplied without a market node. "
        "First revert assertion {later}."
    )


class UnknownCode(Refusal):
    code = "unknown_code"
    message = "There is no {what} with the code {text!r}."


class SiteExists(Refusal):
    code = "site_exists"
    message = "Site {site} is already known. Change its contract or meter points instead."


class ListedTwice(Refusal):
    code = "listed_twice"
    message = "{what} {text} is listed twice."


class BadHorizon(Refusal):
    code = "bad_horizon"
    message = (
        "{text!r} is not a horizon. Give an assertion's number, or an instant with its offset, "
        "such as 2026-06-15T09:00:00Z."
    )


class HorizonInTheFuture(Refusal):
    code = "horizon_in_the_future"
    message = "The horizon {horizon} is in the future. The latest assertion is {latest}."


class HorizonBeforeHistory(Refusal):
    code = "horizon_before_history"
    message = "The horizon {horizon} is before the first assertion, when nothing was known."


class ChangedMeanwhile(Conflict):
    code = "changed_meanwhile"
    message = (
        "Nothing was saved, because {author} {summary} (assertion {number}) after you began. "
        "Check that your change still makes sense, then make it again."
    )


class CalendarNeeded(Refusal):
    code = "calendar_needed"
    message = "Choose a calendar. A plan needs one to use rate classes, holidays or a threshold."
    field = "calendar"


class BadRegister(Refusal):
    code = "bad_register"
    message = (
        "{text!r} can't name a register. Use up to 40 letters, digits and _, like controlled_1."
    )
    field = "register"


class BadAddress(Refusal):
    code = "bad_address"
    message = "An address must be text of at most {limit:,} characters."
    field = "address"
