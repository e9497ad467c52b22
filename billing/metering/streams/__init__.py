"""Reads from Kafka topics, stored as deliveries together with their offsets."""
