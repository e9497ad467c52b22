"""Points Django at servers of this run, whatever the environment says.

pyproject.toml loads this before pytest-django, which reads the settings ahead of any conftest.
"""

import gc
import os
import secrets
import tempfile
from pathlib import Path

from larkspur.runtime.folder import DataFolder

gc.set_threshold(50_000)  # As in the tests' settings, which are read only after many imports.

for name in list(os.environ):
    if name.startswith(("LARKSPUR_", "CELERY_")) and name != "LARKSPUR_CACHE_DIR":
        del os.environ[name]

folder = DataFolder(Path(tempfile.gettempdir()).resolve() / f"larkspur-test-{secrets.token_hex(6)}")
os.environ.update(
    DJANGO_SETTINGS_MODULE="tests.support.settings",
    LARKSPUR_DATA_DIR=str(folder.path),
    LARKSPUR_SECRET_KEY=secrets.token_urlsafe(50),
    DATABASE_URL=folder.database_url,
    REDIS_URL=folder.redis_url,
    OPENBLAS_NUM_THREADS="1",
    EMAIL_URL="memorymail://",
    # Playwright keeps an event loop open in the test's thread, which Django takes for async code.
    DJANGO_ALLOW_ASYNC_UNSAFE="true",
)
