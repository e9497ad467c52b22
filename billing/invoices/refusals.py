from larkspur.core.refusals import Conflict, Refusal


class MonthNotOver(Refusal):
    code = "month_not_over"
    message = "{month:%B %Y} has not ended yet. For a customer who has left, issue a final bill."
    field = "month"


class AlreadyHeld(Conflict):
    code = "already_held"
    message = "The invoices of {site} are already on hold: {reason}"


class AlreadyReleased(Conflict):
    code = "already_released"
    message = "This hold has been released already."


class NobodyHasLeft(Conflict):
    code = "nobody_has_left"
    message = "No customer has left {site}. Record the move-out or the end of supply first."


class HasNotLeft(Conflict):
    code = "has_not_left"
    message = "{customer} has not left {site}. Record the move-out or the end of supply first."


class AlreadyBilled(Conflict):
    code = "already_billed"
    message = "{customer} has been billed up to their last day, {last_day}."


class NothingToBill(Conflict):
    code = "nothing_to_bill"
    message = (
        "{customer} has no invoice for {last_day}, and none is due: that day was closed under "
        "another contract, and the correction was declined. Restate it with a manifest first."
    )


class BilledElsewhere(Conflict):
    code = "billed_elsewhere"
    message = "{customer} left before {day}, the first day that Larkspur bills at this site."


class NothingUnbilled(Conflict):
    code = "nothing_unbilled"
    message = "No days are listed as unbilled, so there is nothing to close or bill."


class NoEmailAddress(Conflict):
    code = "no_email_address"
    message = "{customer} has no email address. Add one, or print the PDF and post it."
