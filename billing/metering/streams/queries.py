from billing.metering.streams.models import BadMessage, Partition, Span

PARTITIONS = Partition.objects.select_related("source").order_by("topic", "number", "id")
SPANS = Span.objects.select_related("partition__source", "delivery").order_by("-id")
BAD_MESSAGES = BadMessage.objects.select_related("partition__source", "dismissal").order_by("-id")
