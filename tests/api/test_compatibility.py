"""docs/openapi.yaml is what programs were promised. The API may grow, and nothing else."""

from copy import deepcopy

import pytest
import yaml
from django.core.management import call_command

from larkspur.runtime.services import SOURCE_ROOT
from tests.api.compatibility import breaking_changes

SITE_DAYS, CLOSES = "/api/v1/site-days/", "/api/v1/closes/"
TEXT = {"type": "string"}


def load(path):
    return yaml.load(path.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@pytest.fixture(scope="module")
def kept():
    return load(SOURCE_ROOT / "docs" / "openapi.yaml")


@pytest.fixture
def sample(kept):
    """The kept schema, with only one route that takes a `NewCloseRequest`."""
    paths = {path: item for path, item in kept["paths"].items() if path != f"{CLOSES}preview/"}
    return kept | {"paths": paths}


def test_the_api_keeps_every_promise_of_the_kept_schema(kept, db, tmp_path):
    call_command("spectacular", file=tmp_path / "now.yaml")

    assert breaking_changes(kept, load(tmp_path / "now.yaml")) == []


def shape(schema, name):
    return schema["components"]["schemas"][name]


def fields(schema, name):
    return shape(schema, name)["properties"]


def query(schema):
    return schema["paths"][SITE_DAYS]["get"]["parameters"]


def choices(schema):
    return fields(schema, "CalendarPatternRequest")["default_class"]["enum"]


BREAKS = {
    f"POST {CLOSES}: is gone": lambda s: s["paths"].pop(CLOSES),
    f"POST {CLOSES}: 202 is gone": lambda s: s["paths"][CLOSES]["post"]["responses"].pop("202"),
    "query.snapshot is gone": lambda s: query(s).pop(),
    "query.snapshot is newly required": lambda s: query(s)[-1].update(required=True),
    "200.results[].peak_kw is gone": lambda s: fields(s, "SiteDay").pop("peak_kw"),
    "peak_kw has another type": lambda s: fields(s, "SiteDay")["peak_kw"].update(type="number"),
    "peak_kw may now be null": lambda s: fields(s, "SiteDay")["peak_kw"].update(nullable=True),
    "peak_kw may now be absent": lambda s: shape(s, "SiteDay")["required"].remove("peak_kw"),
    "sites is newly required": lambda s: shape(s, "NewCloseRequest")["required"].append("sites"),
    "tighter maxItems": lambda s: fields(s, "NewCloseRequest")["sites"].update(maxItems=9),
    "body.default_class has fewer choices": lambda s: choices(s).pop(),
}


@pytest.mark.parametrize("words", BREAKS)
def test_each_kind_of_break_is_named(sample, words):
    changed = deepcopy(sample)
    query(changed).sort(key=lambda parameter: parameter["name"] == "snapshot")
    BREAKS[words](changed)

    [named] = breaking_changes(sample, changed)

    assert named.endswith(words)


def test_additions_break_nothing(sample):
    grown = deepcopy(sample)
    grown["paths"]["/api/v1/openings/"] = grown["paths"][CLOSES]
    query(grown).append({"name": "node", "in": "query", "schema": TEXT})
    fields(grown, "SiteDay")["node"] = fields(grown, "NewCloseRequest")["note"] = TEXT
    shape(grown, "SiteDay")["required"].append("node")
    choices(grown).append("SUPER_PEAK")

    assert breaking_changes(sample, grown) == []
    assert len(breaking_changes(grown, sample)) == 5
