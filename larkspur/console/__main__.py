"""Runs a management command. `larkspur.runtime` has started the servers that it needs."""

import sys

from django.core.management import execute_from_command_line

try:
    execute_from_command_line(["larkspur", *sys.argv[1:]])
except KeyboardInterrupt:
    sys.exit(130)
