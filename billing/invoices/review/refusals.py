from larkspur.core.refusals import Conflict, Refusal


class NotOnHold(Conflict):
    code = "not_on_hold"
    message = "That figure is no longer on hold. Look at the reviews again."


class OtherTotal(Conflict):
    code = "other_total"
    message = "What is on hold comes to {total}, which is not the figure that you released."
    field = "total"


class BadCheck(Refusal):
    code = "bad_check"
    message = "{cause}."
