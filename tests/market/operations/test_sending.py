"""A position that Larkspur made is not one that the market holds until someone has sent it."""

import pytest

from billing.market.models import Submission
from tests.clients import browsing, calling, every_result
from tests.factories import at
from tests.market.factories import JUNE_8, restated_reads, submit, three_sites
from tests.rating.factories import one_read


@pytest.fixture(autouse=True)
def revised(db):
    """N1 was sent as 60 kWh and N2 as 96. Then A took 10 kWh more, which makes N1 70."""
    three_sites()
    submit()
    assert prompts() == ["2 market positions to send"]
    analyst, url = browsing("analyst"), "/market/submissions/sent/?matching=to_send%3Dtrue"
    shown = analyst.get(url).context["form"]["submission_ids"].value()
    at("2026-07-10T09:00")
    restated_reads(one_read("A-M", JUNE_8, "08:00", "10.5"))
    analyst.post(url, {"submission_ids": shown})
    return Submission.objects.get(revision=2)


def prompts():
    needs = calling("analyst").get("/api/v1/home/").json()["needs"]
    return [need["title"] for need in needs if need["mine"] and "market" in need["title"]]


def results(path, *names):
    rows = every_result(calling("auditor"), f"/api/v1/{path}")
    return [tuple(row[name] for name in names) for row in rows]


def test_a_revision_that_is_never_sent_is_prompted_for_and_then_shown_in_reconciliation():
    assert prompts() == ["1 market position to send, including 1 revision"]
    assert results("submissions/?to_send=true", "node", "revision", "sent_at") == [("N1", 2, None)]
    assert results("reconciliation/never-sent/", "node") == []

    at("2026-07-16T00:00")

    assert prompts() == ["1 market revision not sent before the window closed"]
    figures = results("reconciliation/never-sent/", "node", "net_kwh", "sent_kwh", "unsent_kwh")
    assert figures == [("N1", "70", "60", "10")]
    for url in ("/reconciliation/", f"/market/days/{JUNE_8}/"):
        assert "1 revision was never sent" in browsing("auditor").get(url).text
    restated_reads(one_read("B-M", JUNE_8, "08:00", "2"), one_read("C-M", JUNE_8, "08:00", "3"))
    assert results("reconciliation/", "node", "never_sent") == [("N1", True), ("N2", False)]


@pytest.mark.parametrize("path", ["sent/", "{pk}/receipt/"])
def test_a_mark_or_a_receipt_shows_that_it_was_sent(revised, path):
    body = {"submissions": [revised.pk]} if path == "sent/" else {"reference": "R-2"}
    for _ in range(2):
        answer = calling("analyst").post(f"/api/v1/submissions/{path.format(pk=revised.pk)}", body)
        assert answer.status_code == 200
    at("2026-07-16T00:00")

    assert prompts() == results("reconciliation/never-sent/", "node") == []


def test_an_unknown_submission_is_named_and_nothing_is_marked(revised):
    answer = calling("analyst").post(
        "/api/v1/submissions/sent/", {"submissions": [revised.pk, 10**9]}
    )

    assert answer.json()["code"] == "unknown_submissions"
    assert results("submissions/?to_send=true", "id") == [(revised.pk,)]
