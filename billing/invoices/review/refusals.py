from larkspur.core.refusals import Conflict, Refusal


class NotOnHold(Conflict):
    code = "not_on_hold"
    message = "This invoice is no longer on hold."


class OtherTotal(Conflict):
    code = "other_total"
    message = "This invoice comes to {total}, which is not the figure that you released."
    field = "total"


class BadCheck(Refusal):
    code = "bad_check"
    message = "{cause}."
