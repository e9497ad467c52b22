"""Why a file of reads can't be read, beyond what can be wrong with any table."""

from larkspur.core.tables import BadValue, UnknownColumns, UnreadableFile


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


class HourlyData(BadIntervalLength):
    message = (
        "Line {line}: this is hourly data, and intervals of 60 minutes can't be made into "
        "half-hours. Ask the sender for half-hourly or shorter reads."
    )


def bad_length(line: int, minutes: int) -> BadIntervalLength:
    return (HourlyData if minutes == 60 else BadIntervalLength)(line=line, minutes=minutes)


class IntervalTooLong(UnreadableFile):
    code = "interval_too_long"
    message = (
        "Line {line}: the reads of {meter} are {apart} apart, and such data can't be made into "
        "half-hours. Ask the sender for half-hourly or shorter reads."
    )


class HourlyStamps(IntervalTooLong):
    message = (
        "Line {line}: the reads of {meter} are 60 minutes apart, and hourly data can't be made "
        "into half-hours. Ask the sender for half-hourly or shorter reads."
    )


class NoMeterColumn(UnknownColumns):
    message = (
        "No column was found for {missing}. Line {line} has the headers {found}. Map the columns "
        "or, if the file is for one meter point, name that meter point."
    )


class UnclearColumn(UnreadableFile):
    code = "unclear_column"
    message = "Line {line}: the column {column} {cause}. Map it, or mark it as ignored."
    setting = "columns"


class UnclearUnit(UnreadableFile):
    code = "unclear_unit"
    message = "Line {line}: {cause}. Map the columns, and choose the unit."
    setting = "columns"


class UnknownWord(BadValue):
    code = "unknown_word"
    message = "Line {line}, column {column}: {cause}. Map the columns and their values."
    setting = "columns"


class UnclearIntervalLength(UnreadableFile):
    code = "unclear_interval_length"
    message = (
        "Line {line}: this read of {meter} is not on the half-hour, and the stamps around it don't "
        "show a shorter interval. Correct the stamp, or set the source's interval length."
    )
    setting = "interval_minutes"


class UnclearStamps(UnreadableFile):
    code = "unclear_stamps"
    message = (
        "Line {line}: the order of the columns doesn't show whether each is named by its "
        "interval's start or end. Put them in order, or set what the source's stamps mark."
    )
    setting = "stamps"


class InZip(UnreadableFile):
    code = "bad_file_in_zip"
    message = "In {name}: {cause}"
