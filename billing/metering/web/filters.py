from billing.metering.models import Delivery, WaitingRead
from larkspur.core.web import filters


class SourceFilters(filters.FilterSet):
    q = filters.SearchFilter("code")


class DeliveryFilters(filters.FilterSet):
    q = filters.SearchFilter("file_name", "reference")
    source = filters.CodeFilter("source__code", label="Source")
    state = filters.ChoiceFilter(choices=Delivery.State.choices)
    first_day = filters.DayFilter("last_day", "gte", label="Reads from")
    last_day = filters.DayFilter("first_day", "lte", label="Reads to")


class RejectionFilters(filters.FilterSet):
    q = filters.SearchFilter("meter_code", "cause")


class ParkedDeliveryFilters(filters.FilterSet):
    source = filters.CodeFilter("source__code", label="Source")
    unsigned = filters.YesNoFilter("sign_off", "isnull", label="Awaiting sign-off")


class ParkedReadFilters(filters.FilterSet):
    delivery = filters.IntegerFilter(label="Delivery")
    site = filters.CodeFilter("site__code", label="Site")
    meter_point = filters.CodeFilter("meter_point__code", label="Meter point")
    day = filters.DayFilter(label="Day")
    why = filters.ChoiceFilter(label="Why", choices=WaitingRead.Why.choices)
