"""The product's settings, for the tests and for the workers and web servers that they start."""

import gc

from larkspur.settings import *  # noqa: F403

gc.set_threshold(50_000)  # Collecting is a sixth of a process's start, and tests start many.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_IMPORTS = ["larkspur.core.tasks", "tests.support.jobs"]
