"""The image and the Compose file agree with the code. Nothing here builds or runs them."""

import re

import yaml

from larkspur.runtime import binaries
from larkspur.runtime.services import SOURCE_ROOT

IMAGE = (SOURCE_ROOT / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((SOURCE_ROOT / "compose.yaml").read_text())


def test_the_image_reads_the_backups_that_serve_writes():
    assert int(re.search(r"postgresql-client-(\d+)", IMAGE)[1]) >= binaries.FETCHED_POSTGRES


def test_a_backup_outlives_its_container():
    folder = re.search(r"^WORKDIR (\S+)", IMAGE, re.MULTILINE)[1]
    ours = [service for service in COMPOSE["services"].values() if "build" in service]

    assert [service.get("volumes") for service in ours] == [[f"backups:{folder}"]] * 5
    assert "backups" in COMPOSE["volumes"]


def test_the_image_has_the_kafka_client_that_the_tests_use():
    def pin(file):
        return re.search(r"^confluent-kafka==\S+", (SOURCE_ROOT / file).read_text(), re.MULTILINE)

    copied = [file for file in re.findall(r"requirements/\S+", IMAGE) if pin(file)]

    assert [pin(file)[0] for file in copied] == [pin("requirements/test.txt")[0]]
    assert f"-r /tmp/{copied[0].removeprefix('requirements/')}" in IMAGE
