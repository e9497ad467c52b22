import json
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.core.management.base import CommandError

from tariffs import queries
from tariffs.engine.charges.starting_points import STARTING_POINTS
from tariffs.engine.plan_terms import charges_of
from tariffs.models import Assertion, Plan
from tests.clients import browsing, calling
from tests.factories import at
from tests.tariffs.factories import flex
from tests.tariffs.formats.test_published import cdr, feed_in
from tests.tariffs.pages import OpenForm, text_of

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=6)]


@pytest.fixture(autouse=True)
def _midwinter(db):
    at("2026-06-15T09:00")


class Editor(OpenForm):
    def __init__(self, url):
        super().__init__(browsing("tariff"), url)

    def press(self, action, typed=()):
        return self._send({"edit": action, **dict(typed)})

    def value(self, name):
        return self.response.context["form"][name].value()


def words(code, day=date(2026, 6, 15)):
    terms = queries.terms_on(Plan.objects.get(code=code), day)
    return list(charges_of(terms).in_words().values())


def build(code="HOME", **typed):
    Editor("/plans/new/charges/").save(code=code, **typed)


@pytest.mark.parametrize("start", STARTING_POINTS)
def test_each_starting_point_is_a_plan_that_prices_every_half_hour(start):
    editor = Editor(f"/plans/new/charges/?start={start}")

    assert "No energy charge" not in editor.preview(code="NEW")
    editor.confirm()

    assert len(words("NEW")) == len(STARTING_POINTS[start][1])


def test_a_plan_is_built_with_steps_times_a_season_and_a_discount():
    editor = Editor("/plans/new/charges/")
    editor.press("remove 2", {"code": "HOME"})
    editor.press("price 0 steps")
    editor.press("add demand")
    editor.press("add 2 windows")
    editor.press("add 2 seasons")
    editor.press("add percentage")
    typed = {
        "0.steps.0.up_to": "10",
        "0.steps.0.price": "0.30",
        "0.steps.1.price": "0.20",
        "0.steps_per": "each_day",
        "0.steps_on": "own",
        "2.price": "12",
        "2.per": "month",
        "2.when.windows.0.weekdays": "1 2 3 4 5",
        "2.when.seasons.0.first": "1 december",
        "2.when.seasons.0.last": "31 Mar",
        "2.ratchet.share": "75%",
        "2.ratchet.months": "12",
        "3.percent": "-5",
        "3.of": ["usage"],
    }

    editor.save(**{f"charges.{name}": value for name, value in typed.items()})

    assert words("HOME") == [
        "0.30 a kWh up to 10 kWh each day, then 0.20",
        "1.00 a day",
        "12.00 a kW a month, on the month's highest half-hour, 15:00–21:00 Mon–Fri, "
        "from 1 Dec to 31 Mar, at least 75% of the highest of the last 12 months",
        "5% off Usage",
    ]
    assert "Nothing differs" in Editor("/plans/HOME/charges/").preview()


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("charges.0.price", "30c", "with no comma or unit"),
        ("charges.0.tax_rate", "110", "less than or equal to 100"),
        ("charges.0.when.windows.0.end", "15:00", "It ends when it starts"),
        ("charges.1.register", "hot water", "letters, digits"),
    ],
)
def test_an_error_stands_beside_its_field_and_nothing_is_saved(field, typed, message):
    editor = Editor("/plans/new/charges/?start=time-of-use")

    editor.preview(code="HOME", **{field: typed})

    assert list(editor.errors) == [field]
    assert message in editor.errors[field][0]
    assert (editor.value(field), Assertion.objects.count()) == (typed, 0)


def test_the_week_shows_each_price_and_names_a_gap():
    editor = Editor("/plans/new/charges/?start=time-of-use")

    editor._send({"show": "week", "week_of": "2026-06-17", "charges.0.when.windows.0.end": "20:00"})

    monday = editor.response.context["weeks"]["Import, a kWh"][date(2026, 6, 15)]
    assert [(str(block.span), block.text) for block in monday] == [
        ("00:00–15:00", "0.22"),
        ("15:00–20:00", "0.45"),
        ("20:00–21:00", ""),
        ("21:00–24:00", "0.22"),
    ]
    assert "No energy charge prices 20:00 on Mondays" in text_of(editor.response)


def test_an_earlier_date_does_not_pull_later_prices_forward():
    build()
    Editor("/plans/HOME/charges/").save(first_day="2026-08-01", **{"charges.0.price": "0.5"})
    editor = Editor("/plans/HOME/charges/?first_day=2026-09-01")

    shown = editor.preview(first_day="2026-07-01", **{"charges.1.price": "2"})
    assert "Other terms apply on that day" in shown
    editor.save()

    assert words("HOME", date(2026, 7, 1))[:2] == ["0.30 a kWh", "2.00 a day"]
    assert words("HOME", date(2026, 8, 1))[:2] == ["0.50 a kWh", "2.00 a day"]


def test_a_copy_of_a_plan_by_rate_class_has_its_charges():
    flex()

    Editor("/plans/new/charges/?copy=FLEX").save(code="COPY")

    assert words("COPY") == words("FLEX")


def test_changing_prices_opens_a_plan_with_charges_in_the_editor():
    build()

    assert browsing("tariff").get("/plans/HOME/terms/").url == "/plans/HOME/charges/"


PARTIAL = cdr(solarFeedInTariff=[feed_in("0.05"), feed_in("0.08")], fees=[{"amount": "10"}])
SENT = {"code": "CDR", "first_day": "2026-06-01", "reason": "Published"}


def upload(document):
    return SimpleUploadedFile("plan.json", json.dumps(document).encode())


def test_a_program_must_accept_a_partial_import():
    def send(**more):
        data = {"file": upload(PARTIAL), "tax_rate": "0.1", **SENT, **more}
        return calling("tariff").post("/api/v1/plan-imports/", data, "multipart")

    refused, tried = send(), send(accept_partial=True, dry_run=True).json()
    assert (refused.status_code, tried["assertion"], Assertion.objects.count()) == (400, None, 0)
    assert refused.json()["errors"]["file"] == tried["unsupported"]
    assert "0.1 is 10%" in send(tax_rate="10").json()["detail"]
    saved = send(accept_partial=True).json()

    assert [charge["price"] for charge in saved["charges"]] == ["0.3"]
    assert "A fee of 10" in saved["notes"][0]
    assert "may be alternatives" in Assertion.objects.get(number=saved["assertion"]).reason


def test_the_import_page_shows_the_plan_in_words_before_it_saves():
    form = OpenForm(browsing("tariff"), "/plans/new/import/")

    shown = form.preview(file=upload(PARTIAL), tax_rate="10", accept_partial="on", **SENT)
    assert "Usage: 0.30 a kWh." in shown
    assert "may be alternatives" in shown
    form.confirm()

    assert words("CDR") == ["0.30 a kWh"]


def test_an_import_over_a_known_plan_keeps_its_threshold(tmp_path, capsys):
    flex()
    path = tmp_path / "plan.json"
    options = ["--code", "FLEX", "--first-day", "2026-06-10", "--tax-rate", "0.1"]
    path.write_text(json.dumps(PARTIAL))
    with pytest.raises(CommandError, match="may be alternatives"):
        call_command("import_plan", path, *options)
    with pytest.raises(CommandError, match="is 10%"):
        call_command("import_plan", path, *options[:-1], "10")
    path.write_text(json.dumps(cdr()))

    call_command("import_plan", path, *options)

    terms = queries.terms_on(Plan.objects.get(code="FLEX"), date(2026, 6, 10))
    assert (words("FLEX"), terms.threshold_kw) == (["0.30 a kWh"], 25)
    assert "Usage: 0.30 a kWh." in capsys.readouterr().out


def test_a_price_in_cents_and_a_tax_typed_as_a_fraction_are_questioned():
    editor = Editor("/plans/new/charges/")
    assert "very high" not in editor.preview(code="HOME")

    shown = editor.preview(**{"charges.0.price": "45", "charges.0.tax_rate": "0.1"})

    assert "very high for a kWh" in shown and "is under 1%" in shown


def test_a_rise_may_be_typed_with_its_sign():
    build(**{"charges.0.price": "0.30"})

    OpenForm(browsing("tariff"), "/plans/new/rise/").save(plans=["HOME"], percent="10 %")

    assert words("HOME", date(2026, 7, 1))[0] == "0.33 a kWh"


def test_a_plan_of_charges_has_one_way_to_its_editor_and_a_short_history():
    build()

    page = text_of(browsing("tariff").get("/plans/HOME/"))

    assert "Edit the charges" in page and "Change prices or terms" not in page
    assert "threshold none" not in page


def test_a_partial_import_points_at_the_box_that_accepts_it():
    form = OpenForm(browsing("tariff"), "/plans/new/import/")
    form.preview(file=upload(PARTIAL), tax_rate="10", **SENT)

    form.confirm(file=upload(PARTIAL))

    assert "accept it as partial" in form.errors["accept_partial"][0]
    assert not Plan.objects.exists()
