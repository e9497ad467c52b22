"""Loaded by workers and the timer: each message goes twice, and the sandbox's mail really goes."""

from celery import current_app

from larkspur.core.outbox.operations import sending
from tests.support.faults import twice

current_app.send_task = twice(current_app.send_task)
sending.uses_mail_server = lambda: True
