"""The product's settings as they would be under other environment variables."""

import os
import runpy
from unittest import mock

from larkspur.settings.environment import PACKAGE_DIR


def settings_under(module, **variables):
    with mock.patch.dict(os.environ, variables):
        names = runpy.run_path(str(PACKAGE_DIR / f"settings/{module}.py"))
    return {name: value for name, value in names.items() if name.isupper() and name[0] != "_"}


def use_mail_server(settings, url):
    for name, value in settings_under("mail", EMAIL_URL=url).items():
        setattr(settings, name, value)
