"""Puts a `load_demo` that takes no time ahead of the real one."""

from tests.support import settings
from tests.support.settings import *  # noqa: F403

INSTALLED_APPS = ["tests.runtime.small_demo", *settings.INSTALLED_APPS]
