import json

from confluent_kafka import Consumer, Producer, TopicPartition

TOPIC = "meter.reads.v4"


class Cluster:
    """librdkafka's mock cluster, which listens on loopback for as long as its producer lives."""

    def __init__(self):
        self.producer = Producer({"test.mock.num.brokers": 1, "log_level": 3})
        metadata = self.producer.list_topics(TOPIC, 30)
        self.brokers = ",".join(f"{b.host}:{b.port}" for b in metadata.brokers.values())

    def send(self, *values, partition=0):
        for value in values:
            self.producer.produce(TOPIC, value, key=b"A-M", partition=partition)
        assert self.producer.flush(30) == 0

    def committed(self, group):
        consumer = Consumer({"bootstrap.servers": self.brokers, "group.id": group})
        offsets = consumer.committed([TopicPartition(TOPIC, n) for n in range(4)], 30)
        consumer.close()
        return {at.partition: at.offset for at in offsets if at.offset >= 0}


def read(time, kwh, meter="A-M", day="2026-06-08"):
    fields = {"meter_point_id": meter, "interval_start": f"{day}T{time}:00Z", "kwh": kwh}
    return json.dumps(fields).encode()
