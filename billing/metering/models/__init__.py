from billing.metering.models.deliveries import (
    OUTCOMES,
    DeliveredDay,
    DeliveredSites,
    Delivery,
    FileChunk,
    Presence,
    Rejection,
    SignOff,
    Source,
    StagedReads,
)
from billing.metering.models.reads import Read, Release, Repeat, UnknownMeter, WaitingRead

__all__ = [
    "OUTCOMES",
    "DeliveredDay",
    "DeliveredSites",
    "Delivery",
    "FileChunk",
    "Presence",
    "Read",
    "Rejection",
    "Release",
    "Repeat",
    "SignOff",
    "Source",
    "StagedReads",
    "UnknownMeter",
    "WaitingRead",
]
