import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from billing.metering.models import Source
from billing.metering.streams.operations import Stored
from larkspur.console.management.base import LarkspurCommand
from larkspur.runtime.cli import whole_number
from larkspur.runtime.services import IN_CHECKOUT, SOURCE_ROOT

BROKERS, GROUP = "bootstrap.servers", "group.id"
LONGEST_BATCH_SECONDS = 120
LARGEST_BATCH = 200_000


class Command(LarkspurCommand):
    help = "Deliver the reads of a Kafka topic, until stopped. It can be killed at any point."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("topic", metavar="TOPIC", help="such as meter.reads.v4")
        add("--source", required=True, metavar="CODE", help="the source that the reads are from")
        add("--brokers", metavar="HOST:PORT,...", help=f"unless --config has {BROKERS}")
        add("--group", metavar="NAME", help="the consumer group; default: larkspur.SOURCE")
        add("--config", type=Path, metavar="FILE", help="librdkafka settings, as name=value lines")
        for name, usual, most in (
            ("messages", 20_000, LARGEST_BATCH),
            ("seconds", 5, LONGEST_BATCH_SECONDS),
        ):
            add(
                f"--batch-{name}",
                type=whole_number(most),
                default=usual,
                metavar="N",
                help=f"store a batch after this many {name}; default: %(default)s",
            )
        add("--until-caught-up", action="store_true", help="stop at the end of the topic")
        add("--start-over", action="store_true", help="accept a topic that was made again")

    def handle(self, *, topic: str, source: str, until_caught_up: bool, **options: Any) -> None:
        if not find_spec("confluent_kafka"):
            raise CommandError(f"Kafka needs an extra package. {_how_to_install()}")
        from billing.metering.streams.operations.consumer import Follower, Stream

        client = _client(source, options["config"], options["brokers"], options["group"])
        batches = options["batch_messages"], options["batch_seconds"]
        stream = Stream(_source(source), topic, client, *batches, options["start_over"])
        follower = Follower(stream, self._report)
        self._say(f"Reading {topic} for {source}. Ctrl-C stops it.")
        with _on_stop(follower.stop):
            follower.run(until_caught_up=until_caught_up)

    def _report(self, stored: Stored) -> None:
        if stored.deliveries:
            self._say(f"Reads: {stored.reads:,}, in {', '.join(map(str, stored.deliveries))}")
        if stored.bad:
            self._say(f"Bad messages: {stored.bad:,}, kept and listed under Streams")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _how_to_install() -> str:
    """Never by Larkspur's name, which on PyPI is someone else's package."""
    if IN_CHECKOUT:
        pins = SOURCE_ROOT / "requirements/kafka.txt"
        return "Run: " + shlex.join([sys.executable, "-m", "pip", "install", "-r", str(pins)])
    return "In Larkspur's checkout, run: pipx install --force '.[kafka]'"


@contextmanager
def _on_stop(stop: Callable[[], None]) -> Iterator[None]:
    usual = {n: signal.signal(n, lambda *_: stop()) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)


def _source(code: str) -> Source:
    if source := Source.objects.filter(code=code).first():
        return source
    raise CommandError(f"There is no source called {code}. Add it under Sources first.")


def _client(
    source: str, file: Path | None, brokers: str | None, group: str | None
) -> dict[str, str]:
    client = {GROUP: f"larkspur.{source}"} | (_settings(file) if file else {})
    client |= {name: value for name, value in ((BROKERS, brokers), (GROUP, group)) if value}
    if not client.get(BROKERS):
        raise CommandError(f"Say where Kafka is, with --brokers or with {BROKERS} in --config.")
    return client


def _settings(file: Path) -> dict[str, str]:
    try:
        lines = [line.strip() for line in file.read_text("utf-8-sig").splitlines()]
    except (OSError, UnicodeError) as error:
        raise CommandError(f"Can't read {file}: {error}") from error
    settings = {}
    for number, line in enumerate(lines, 1):
        if line and not line.startswith("#"):
            name, equals, value = line.partition("=")
            if not equals:
                raise CommandError(f"Line {number} of {file} is not name=value.")
            settings[name.strip()] = value.strip()
    return settings
