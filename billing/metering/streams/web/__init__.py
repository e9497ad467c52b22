"""The pages that show what was read from Kafka."""
