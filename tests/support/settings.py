"""The product's settings, for the tests and for the workers and web servers that they start."""

from larkspur.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_IMPORTS = ["larkspur.core.tasks", "tests.support.jobs"]
