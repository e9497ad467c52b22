"""The `larkspur` command, which is also `manage.py`."""

import argparse
import os
import signal
import sys
from collections.abc import Callable

from larkspur.runtime import commands, services, serving, variables
from larkspur.runtime.commands import Needs
from larkspur.runtime.errors import CannotRun
from larkspur.runtime.host import STOP_SIGNALS

# Each is a management command in larkspur.console, which parses its own arguments.
MANAGED = {
    "add-user": ("add_user", Needs(), "add a user, and perhaps an API token"),
    "import": ("import", Needs(workers=True), "deliver meter files and print each site's figures"),
    "import-plan": ("import_plan", Needs(), "make a plan from a published CDR or URDB file"),
    "verify": (
        "verify",
        Needs(workers=True, timer=False),
        "recompute what is stored and name each difference",
    ),
    "consume": ("consume", Needs(workers=True, stays=True), "deliver reads from a Kafka topic"),
    "migrate": ("install", Needs(tables=False), "create the database's tables, or update them"),
    "backup": ("backup", Needs(tables=False), "write the whole installation to one file"),
    "restore": ("restore", Needs(tables=False, solitude=True), "load a backup into an empty one"),
}
HELP = {"-h", "--help"}


def main() -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN or number == signal.SIGINT:
            signal.signal(number, signal.default_int_handler)
    try:
        variables.check(os.environ)
        sys.exit(_dispatch(*sys.argv[1:]))
    except CannotRun as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch(name: str = "--help", *arguments: str) -> int | None:
    if name in MANAGED or name == "benchmark":
        return _manage(name, *arguments)
    if name == "help":
        return _dispatch(*arguments[:1], "--help")
    if name == "test":
        _test(*arguments)
    if name in OWN or name.startswith("-"):
        options = vars(_parser().parse_args([name, *arguments]))
        return OWN[options.pop("command")](**options)
    env = os.environ | (commands.running_servers() or {})
    commands.become(services.django_command(name, *arguments), env)


def _manage(name: str, *arguments: str) -> int:
    command = [MANAGED[name][0] if name in MANAGED else name, *arguments]
    if HELP.intersection(arguments):
        commands.become(services.django_command(*command), os.environ)
    return (
        commands.run(command, MANAGED[name][1]) if name in MANAGED else commands.run_apart(command)
    )


def _test(*arguments: str) -> None:
    if not services.IN_CHECKOUT:
        raise CannotRun("The tests are not installed. In a checkout, run: python3 manage.py test")
    # One more than the cores, since many tests wait for a server.
    everything = [str(services.SOURCE_ROOT / "tests"), f"-n{min(services.cores() + 1, 5)}"]
    chosen = any(not argument.startswith("-") for argument in arguments)
    commands.become(
        [*services.PYTHON, "pytest", *([] if chosen else everything), *arguments], os.environ
    )


OWN: dict[str, Callable[..., None]] = {
    "serve": serving.serve,
    "demo": serving.run_demo,
    "web": serving.web,
    "worker": serving.worker,
    "beat": serving.beat,
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="larkspur",
        description="The back office of an electricity retailer.",
        epilog="Django's own commands, such as shell and check, work too.",
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )

    demo = add("demo", "run everything in a sandbox that holds a worked incident")
    serve = add("serve", "run everything: servers, workers, the schedule and the web server")
    serve.add_argument("--sandbox", action="store_true", help="with a movable clock and no email")
    for name, (_, _, summary) in MANAGED.items():
        add(name, summary)
    web = add("web", "run only the web server")
    web.add_argument("--host", default="127.0.0.1", help="IPv4 or IPv6; default: %(default)s")
    worker = add("worker", "run only a worker")
    worker.add_argument(
        "--queue", dest="queues", action="append", choices=services.QUEUES, help="default: both"
    )
    for command, option in ((web, "--processes"), (worker, "--concurrency")):
        command.add_argument(
            option,
            type=whole_number(1024),
            default=services.cores(),
            metavar="N",
            help="default: cores",
        )
    for command in (demo, serve, web):
        command.add_argument(
            "--port",
            type=whole_number(65535),
            default=8000,
            metavar="N",
            help="default: %(default)s",
        )
    add("beat", "run only the timer that drives the sweep and the schedule")
    add("benchmark", "measure a replay beside other engines, on throw-away data")
    add("test", "run the tests of a checkout; arguments go to pytest")
    return parser


def whole_number(highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not 1 <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"give a number from 1 to {highest}")
        return int(text)

    return parse
