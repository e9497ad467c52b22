from larkspur.core.refusals import Conflict, Refusal


class BadAdjustment(Refusal):
    code = "bad_adjustment"
    message = "{cause}."


class BadSheet(Refusal):
    code = "bad_sheet"
    message = "The sheet has {count} to correct, so nothing was added."


class NotAwaitingApproval(Conflict):
    code = "not_awaiting_approval"
    message = "This adjustment is already {state}."


class OwnAdjustment(Conflict):
    code = "own_adjustment"
    message = "You entered {adjustment}, so someone else has to approve it."


class CannotBeUndone(Conflict):
    code = "cannot_be_undone"
    message = "{cause}."


class CannotBeEnded(Conflict):
    code = "cannot_be_ended"
    message = "{cause}."
    field = "last_day"


class CannotBeIssuedAlone(Conflict):
    code = "cannot_be_issued_alone"
    message = "{cause}."
