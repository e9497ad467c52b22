"""Gunicorn's settings."""

preload_app = True
control_socket_disable = True
graceful_timeout = 20
loglevel = "warning"
