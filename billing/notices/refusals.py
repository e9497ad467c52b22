from larkspur.core.refusals import Conflict, Refusal


class NoNoticesChosen(Refusal):
    code = "no_notices_chosen"
    message = "Choose at least one notice."
    field = "notices"


class UnknownNotices(Refusal):
    code = "unknown_notices"
    message = "There is no notice {which}."
    field = "notices"


class NoticeNotSent(Conflict):
    code = "notice_not_sent"
    message = "Only a sent notice can be retracted. Leave out notice {which}."
    field = "notices"


class AlreadyBeingRetracted(Conflict):
    code = "already_being_retracted"
    message = "Another retraction awaits signatures for notice {which}. Sign or cancel that one."
    field = "notices"


class NoticeNotPending(Conflict):
    code = "notice_not_pending"
    message = "Notice {which} is no longer waiting to be sent."
    field = "notices"


class NoPostalAddress(Conflict):
    code = "no_postal_address"
    message = "There is no postal address for {who}. Add one, then print the letter and post it."


class PrintedForAnotherDay(Conflict):
    code = "printed_for_another_day"
    message = (
        "The letter of notice {which} is dated {dated}, not {day}, and its notice period runs from "
        "its date. If it went on that date, enter that. Otherwise print it again and post it today."
    )
    field = "posted_on"


class ImpossibleDayOfPosting(Refusal):
    code = "impossible_day_of_posting"
    message = "Enter a day from {first}, when the letter was written, to {last}."
    field = "posted_on"


class NothingToPost(Conflict):
    code = "nothing_to_post"
    message = "The customer has already been told of this retraction."


class RetractionDecided(Conflict):
    code = "retraction_decided"
    message = "This retraction is already {state}."
