"""What an operator watches: health probes, metrics, logs and the workers' heartbeat."""
