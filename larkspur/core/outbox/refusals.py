from larkspur.core.refusals import Conflict, Refusal


class NothingRefused(Conflict):
    code = "nothing_refused"
    message = "Only refused or waiting email can be tried again."


class NoLetters(Conflict):
    code = "no_letters"
    message = "No letter that has a postal address is waiting to be printed."


class BatchClosed(Conflict):
    code = "batch_closed"
    message = "This batch is already {state}."


class BadDayOfPosting(Refusal):
    code = "impossible_day_of_posting"
    message = "It can't have been posted before {first}, or after today ({last})."
    field = "posted_on"
