from larkspur.core.refusals import Conflict


class NothingRefused(Conflict):
    code = "nothing_refused"
    message = "Only refused or waiting email can be tried again."
