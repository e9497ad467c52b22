"""The feed of what has happened, for other systems, and the webhooks that push it."""
