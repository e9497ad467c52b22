from larkspur.core.refusals import Conflict, Refusal


class UnfitSource(Refusal):
    code = "unfit_source"
    message = (
        "Messages are UTF-8 and hold a half-hour each, but the source {source} is set to "
        "{setting}. Change that, or give the stream a source of its own."
    )


class KafkaFailed(Refusal):
    code = "kafka_failed"
    message = "{what}: {cause}"


class TopicReplaced(Conflict):
    code = "topic_replaced"
    message = (
        "Kafka's {partition} no longer holds the messages that were stored up to offset {offset}: "
        "the topic was made again or cut short, or this is another cluster. To take everything "
        "in it as newly arrived, run again with --start-over."
    )


class TopicCompacted(Refusal):
    code = "topic_compacted"
    message = (
        "The topic {topic} is compacted, so Kafka may delete a meter point's reads before they are "
        "read. Set its cleanup.policy to delete."
    )
