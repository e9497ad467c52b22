from billing.metering.operations import upgrading
from larkspur.core.jobs import JobKind

CHECK_STORED_FILES = JobKind(
    "metering.check_stored_files",
    "Look for stored files that would now count differently",
    upgrading.begin,
    upgrading.run,
    upgrading.finish,
)
