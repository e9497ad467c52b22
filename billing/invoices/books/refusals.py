from larkspur.core.refusals import Conflict, Refusal


class DayToCome(Refusal):
    code = "day_to_come"
    message = "{day} has not begun, so nothing is unbilled for it yet. Choose today or earlier."
    field = "day"


class MonthNotOver(Refusal):
    code = "month_not_over"
    message = "{month:%B %Y} has not ended yet, so it can't be closed."
    field = "month"


class MonthOutOfTurn(Conflict):
    code = "month_out_of_turn"
    message = "Months are closed in order, and the next is {next:%B %Y}."
    field = "month"


class ChargeOutsideRevenue(Refusal):
    code = "charge_outside_revenue"
    message = "Only the account revenue is divided by charge. Leave the charge empty."
    field = "charge"


class UnknownCharge(Refusal):
    code = "unknown_charge"
    message = "No plan has a charge with the key {charge}. The keys are: {known}."
    field = "charge"
