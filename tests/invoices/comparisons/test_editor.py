from larkspur.core import jobs
from tests.clients import browsing
from tests.invoices.factories import end_of_june

JUNE = {"first_day": "2026-06-01", "last_day": "2026-06-30"}


def test_the_editors_terms_get_a_sample_bill_and_a_comparison(db):
    """Each site uses 48 kWh: at 0.25 that is 12.00, and 13.20 with tax."""
    end_of_june("A", "B")
    client = browsing("tariff")
    use = {"key": "use", "name": "Usage", "kind": "energy", "price": "0.25", "tax_rate": "10"}
    use["register"] = "general"
    typed = {f"charges.0.{name}": value for name, value in use.items()} | {"sample_site": "a"}

    sample = client.post("/plan-comparisons/sample-bill/", typed).text
    form = client.post("/plan-comparisons/unsaved/", typed).context["form"]
    made = client.post("/plan-comparisons/unsaved/", JUNE | {"unsaved": form["unsaved"].value()})
    jobs.drain()

    assert "13.20" in sample and "On FLEX it came to 11.66" in sample
    assert client.get(made.url).context["shown"]["revenue"] == "24.00"
    unfinished = typed | {"charges.0.price": ""}
    assert "once every charge" in client.post("/plan-comparisons/sample-bill/", unfinished).text
