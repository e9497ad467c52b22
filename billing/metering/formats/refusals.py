"""Why a file of reads can't be read, beyond what can be wrong with any table."""

from larkspur.core.tables import UnreadableFile


class NoReads(UnreadableFile):
    code = "no_reads"
    message = "The file holds no reads, so there is nothing to import."


class BadNem12(UnreadableFile):
    code = "bad_nem12"
    message = "Line {line}: {cause}."


class BadJson(UnreadableFile):
    code = "bad_json"
    message = "Line {line} is not valid JSON for a batch of reads: {cause}."


class BadRecord(UnreadableFile):
    code = "bad_record"
    message = "Read {line}: {cause}."


class TooManyRows(UnreadableFile):
    code = "too_many_rows"
    message = "{meter} has more than the limit of {limit:,} values in one file. Split the file."


class BadIntervalLength(UnreadableFile):
    code = "bad_interval_length"
    message = (
        "Line {line}: intervals of {minutes} minutes can't be made into half-hours. "
        "Send reads of 30 minutes, or of a length that divides 30."
    )


class IntervalTooLong(UnreadableFile):
    code = "interval_too_long"
    message = (
        "Line {line}: the reads of {meter} are {apart} apart, and intervals longer than 30 minutes "
        "can't be made into half-hours. If each read is in fact one half-hour, set the source's "
        "interval length to 30 minutes."
    )
    setting = "interval_minutes"


class UnclearIntervalLength(UnreadableFile):
    code = "unclear_interval_length"
    message = (
        "Line {line}: this read of {meter} is not on the half-hour, and the stamps around it don't "
        "show a shorter interval. Mend the stamp, or set the source's interval length."
    )
    setting = "interval_minutes"


class UnclearStamps(UnreadableFile):
    code = "unclear_stamps"
    message = (
        "Line {line}: the order of the columns doesn't show whether each is named by its "
        "interval's start or end. Put them in order, or set what the source's stamps mark."
    )
    setting = "stamps"
