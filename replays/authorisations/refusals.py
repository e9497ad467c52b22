from larkspur.core.refusals import Conflict, Refusal


class UnknownKind(Refusal):
    code = "unknown_kind"
    message = "Choose a kind: late_reads or contracts."
    field = "kind"


class SourceRequired(Refusal):
    code = "source_required"
    message = "Name the source whose late reads it covers."
    field = "source"


class OnlyForLateReads(Refusal):
    code = "only_for_late_reads"
    message = "This applies only to late reads. Leave it out for changes of contract."


class AgeOutOfRange(Refusal):
    code = "age_out_of_range"
    message = "Give an age from 1 to {limit:,} days."
    field = "max_age_days"


class NotAwaitingSignatures(Conflict):
    code = "not_awaiting_signatures"
    message = "This standing authorisation is {state}, so it can't be signed."


class AlreadyRevoked(Conflict):
    code = "already_revoked"
    message = "This standing authorisation is already revoked."
