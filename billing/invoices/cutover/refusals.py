from larkspur.core.refusals import Conflict


class AlreadyDecided(Conflict):
    code = "already_decided"
    message = "{correction} has been {correction.state} already."


class TooOldToCharge(Conflict):
    code = "too_old_to_charge"
    message = (
        "{correction} would charge for days before {oldest}, which are past the back-billing "
        "limit. Dismiss it, and enter an adjustment for any part that may still be charged."
    )
