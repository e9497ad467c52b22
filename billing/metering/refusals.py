from larkspur.core.refusals import Conflict, Refusal


class SourceExists(Conflict):
    code = "source_exists"
    message = "There is already a source called {source}."
    field = "code"


class SourceChanged(Conflict):
    code = "source_changed"
    message = "Someone changed {source} after you opened this form. Open it again to see how."


class NegativeLateness(Refusal):
    code = "negative_lateness"
    message = "The allowed lateness can't be less than zero."
    field = "allowed_lateness_hours"


class UnknownEncoding(Refusal):
    code = "unknown_encoding"
    message = "There is no text encoding called {encoding!r}. Try utf-8, utf-16 or cp1252."
    field = "encoding"


class UnknownPlan(Refusal):
    code = "unknown_plan"
    message = "There is no plan called {plan} to register sites on."
    field = "register_plan"


class FileTooLarge(Refusal):
    code = "file_too_large"
    message = "A delivery may hold at most {limit_mb} MB. Zip the file, or split it."
    field = "file"
    status = 413


class ReferenceReused(Conflict):
    code = "reference_reused"
    message = "The reference {reference} belongs to {delivery}, which has other content."
    field = "reference"


class NotRefused(Conflict):
    code = "delivery_not_refused"
    message = "Only a refused file can be read again, and {delivery} was not refused."


class NotProcessed(Conflict):
    code = "delivery_not_processed"
    message = "That needs a processed delivery, and {delivery} is {state}."


class AlreadySignedOff(Conflict):
    code = "already_signed_off"
    message = "{signed_by} has already signed off {delivery}."


class NothingParked(Conflict):
    code = "nothing_parked"
    message = "None of those reads of {delivery} is parked."


class BatchTooLarge(Refusal):
    code = "batch_too_large"
    message = "A JSON body may hold at most {limit_mb} MB. Split it, or send it as a `file`."
    status = 413


class UnknownColumn(Refusal):
    code = "unknown_column"
    message = "{name!r} is not a column that can be mapped. Those are {names}."
    field = "columns"


class NoSuchHeader(Refusal):
    code = "no_such_header"
    message = "The file has no column {header!r}. Give its header exactly, or its place, as '#3'."
    field = "columns"


class UnknownMeaning(Refusal):
    code = "unknown_meaning"
    message = "A value of `direction` may mean {direction}; one of `quality` may mean {quality}."
    field = "values"


class OtherMeterPoint(Conflict):
    code = "delivered_for_another_meter_point"
    message = (
        "This file came before as {delivery}, and not for {meter_point}. To deliver it for that "
        "meter point too, give it a new reference."
    )
    field = "meter_point"


class IsAWithdrawal(Conflict):
    code = "is_a_withdrawal"
    message = "This is itself a withdrawal. To bring the reads back, deliver them again."


class NotAFile(Conflict):
    code = "not_a_file"
    message = "Only a file can be read again, and {delivery} was entered by hand."


class NothingToWithdraw(Conflict):
    code = "nothing_to_withdraw"
    message = (
        "{meter_point} has no delivered reads at those times ({days}). Larkspur's own estimates "
        "are made again by a manifest, and parked reads can be rejected."
    )


class BadSubstitute(Refusal):
    code = "bad_substitute"
    message = "{cause}."
