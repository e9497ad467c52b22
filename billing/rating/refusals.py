from larkspur.core.refusals import Refusal


class DayNotOver(Refusal):
    code = "day_not_over"
    message = "{day} has not ended yet, so it can't be closed."
    field = "last_day"


class NoSuchSnapshot(Refusal):
    code = "no_such_snapshot"
    message = "There is no snapshot {number}. The latest is {latest}."
    field = "snapshot"


class UnknownSites(Refusal):
    code = "unknown_sites"
    message = "There is no site called {codes}."
    field = "sites"


class NoReadsToExport(Refusal):
    code = "no_reads_to_export"
    message = "{site} has no reads from {days}. Choose other days."


class NotOnMarketHalfHours(Refusal):
    code = "not_on_market_half_hours"
    message = "Half-hours in this time zone don't line up with NEM12's. Download CSV instead."
    field = "file_format"
