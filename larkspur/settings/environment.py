"""What the other settings read: the environment, and where the package lies."""

from pathlib import Path

import environ

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent.parent

# A wheel carries the templates inside the package. An editable install leaves a frozen copy there,
# so a checkout's own folder comes first.
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
TEMPLATES_DIR = (PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR) / "templates"
