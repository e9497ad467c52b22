from larkspur.core.refusals import Conflict, Refusal


class DayNotOver(Refusal):
    code = "day_not_over"
    message = "{day} has not ended yet, so it can't be submitted."
    field = "last_day"


class NothingSelected(Refusal):
    code = "nothing_selected"
    message = "Select at least one submission."


class UnknownSubmissions(Refusal):
    code = "unknown_submissions"
    message = "There is no submission {which}."
    field = "submissions"


class ReferenceRequired(Refusal):
    code = "reference_required"
    message = "Give the reference on the market operator's receipt."
    field = "reference"


class ReceiptAlreadyRecorded(Conflict):
    code = "receipt_already_recorded"
    message = "{submission} already has the receipt {reference}, which can't be changed."
