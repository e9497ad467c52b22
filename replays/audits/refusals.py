from larkspur.core.refusals import Conflict, Refusal


class UnknownPlan(Refusal):
    code = "unknown_plan"
    message = "There is no plan called {plan}. Add it, with its calendar, before the audit."
    field = "plan"


class PlanNotYetKnown(Refusal):
    code = "plan_not_yet_known"
    message = "At assertion {horizon} the plan {plan} had no terms. Choose a later horizon."


class HorizonsOutOfOrder(Refusal):
    code = "horizons_out_of_order"
    message = "The current horizon, {current}, is before the original one, {original}."
    field = "current_horizon"


class DayNotCovered(Refusal):
    code = "day_not_covered"
    message = (
        "Line {line} is on {day}, for which the plan had no {lacking} at assertion {horizon}. "
        "Load that, or leave the day out of the file, and audit again."
    )


class LoadTooLarge(Refusal):
    code = "load_too_large"
    message = (
        "The site of line {line} draws more than the 9 GW that Larkspur can store. Is it in kWh?"
    )


class NoResults(Conflict):
    code = "audit_not_done"
    message = "Audit {audit.pk} has no results, as its job is {audit.job.state}. {audit.job.error}"
