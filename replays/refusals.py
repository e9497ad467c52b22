"""Why a manifest or a standing authorisation is refused."""

from larkspur.core.refusals import Conflict, Refusal


class ModeRequired(Refusal):
    code = "mode_required"
    message = "Choose a mode: REPRODUCE keeps each day's meaning, and RESTATE changes it."
    field = "mode"


class HorizonRequired(Refusal):
    code = "horizon_required"
    message = "Choose a knowledge horizon: as rated, an assertion's number, or a date and time."
    field = "knowledge_horizon"


class BadSubjects(Refusal):
    code = "bad_subjects"
    message = "Name at least one subject, from calendars, plans and contracts."
    field = "subjects"


class UnknownInScope(Refusal):
    code = "unknown_in_scope"
    message = "There is no {what} {names}."


class NoSignOff(Refusal):
    code = "no_sign_off"
    message = "Delivery {delivery} has no data-quality sign-off. Record it, then release its reads."
    field = "deliveries"


class DeliveryNotProcessed(Refusal):
    code = "delivery_not_processed"
    message = "Delivery {delivery} is {state}, so it has no parked reads to release."
    field = "deliveries"


class DaysMissDelivery(Refusal):
    code = "days_miss_delivery"
    message = "No parked read would be released: those of the deliveries chosen are on {parked}."
    field = "first_day"


class NothingReleased(Refusal):
    code = "nothing_released"
    message = (
        "None of its deliveries' parked reads would be released. Either their meter "
        "points are outside this scope, or this horizon links them to no site on those days. "
        "Widen the scope, or RESTATE the contracts to a horizon that has their links."
    )


class HorizonChangesMeaning(Refusal):
    code = "horizon_changes_meaning"
    message = (
        "{site} on {day} was rated under other versions than this horizon gives. "
        "Choose the horizon “As rated”, or the mode RESTATE."
    )


class ActualPastBoundary(Refusal):
    code = "actual_past_boundary"
    message = (
        "These reads would change an actual read of {site} on {day}, where a boundary stands. "
        "Use RESTATE, with the horizon “As rated” if nothing else should change."
    )


class CannotBeComputed(Refusal):
    code = "cannot_be_computed"
    message = "{site} on {day} can't be computed under this horizon. {cause}. {advice}"


class FailedVerification(Refusal):
    code = "failed_verification"
    message = "The preview of {site} on {day} failed this check: {check}."


class ManifestStale(Conflict):
    code = "manifest_stale"
    message = "This manifest is stale. {why} Preview it again, then sign the new preview."


class NotAwaitingSignatures(Conflict):
    code = "not_awaiting_signatures"
    message = "This manifest is {state}, so it can't be signed."


class CannotBePreviewed(Conflict):
    code = "cannot_be_previewed"
    message = "This manifest is {state}. Only a draft, stale or refused one can be previewed."


class NoAlternative(Conflict):
    code = "no_alternative"
    message = "This manifest is not one of a compared pair, so there is nothing to choose between."


class AlreadyDecided(Conflict):
    code = "already_decided"
    message = "This manifest is already {state}."


class NotPreviewed(Conflict):
    code = "not_previewed"
    message = "This manifest is {state}, and has no finished preview to report on."


class BadSelection(Refusal):
    code = "bad_selection"
    message = "Choose from 1 to {limit} manifests."
    field = "manifests"


class NothingToUndo(Conflict):
    code = "nothing_to_undo"
    message = "This manifest has not changed what any day means, so there is nothing to undo."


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


class AuthorisationNotSignable(Conflict):
    code = "not_awaiting_signatures"
    message = "This standing authorisation is {state}, so it can't be signed."


class AlreadyRevoked(Conflict):
    code = "already_revoked"
    message = "This standing authorisation is already revoked."


class NoOutdatedEstimates(Conflict):
    code = "no_outdated_estimates"
    message = "This manifest leaves no estimate out of date."
