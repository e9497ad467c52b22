import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larkspur.core import activity
from larkspur.core.models import Job
from tests import factories
from tests.clients import browsing, csv_rows


def make_jobs(count, **fields):
    by = factories.user("analyst")
    return Job.objects.bulk_create(
        Job(kind="k", started_by=by, **{"title": f"Job {number}", **fields})
        for number in range(count)
    )


def shown(response):
    return [row.record.pk for row in response.context["table"].paginated_rows]


def test_rows_that_tie_in_the_sorted_column_each_appear_once():
    jobs, client = make_jobs(120), browsing("auditor")

    pages = [client.get(f"/jobs/?sort=state&page={number}") for number in (1, 2, 3)]

    assert [pk for page in pages for pk in shown(page)] == [job.pk for job in reversed(jobs)]
    assert "Rows 101 to 120" in pages[2].text
    assert 'rel="next"' in pages[1].text and 'rel="next"' not in pages[2].text


def test_filter_and_sort_stay_in_each_link_and_in_the_export():
    make_jobs(3)
    make_jobs(51, state="failed")
    client = browsing("auditor")

    page = client.get("/jobs/?state=failed&sort=title")
    rows = csv_rows(client.get("/jobs/?state=failed&sort=title&export=csv"))

    assert "?state=failed&amp;sort=title&amp;page=2" in page.text
    assert "?state=failed&amp;sort=-title" in page.text
    assert '<input type="hidden" name="sort" value="title">' in page.text
    assert len(rows) == 52
    assert rows[1][1:5] == ["Job 0", "Failed", "0", "analyst"]


@pytest.mark.parametrize("query", ["", "?export=csv"])
def test_a_longer_list_takes_no_more_queries_and_is_never_counted(query):
    client = browsing("auditor")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(f"/jobs/{query}").getvalue()
        return [query["sql"] for query in captured]

    make_jobs(1)
    queries()
    few = queries()
    make_jobs(200)

    assert len(queries()) == len(few)
    assert not [sql for sql in few if "COUNT(" in sql]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("\t@SUM(A1)", "'@SUM(A1)"),
        ("-12.5", "-12.5"),
        ('<b>Café</b>, "&amp;"\nmore', '<b>Café</b>, "&amp;"\nmore'),
    ],
)
def test_text_stays_text_in_the_export_and_on_the_page(text, cell):
    make_jobs(1, title=text)
    client = browsing("auditor")

    assert csv_rows(client.get("/jobs/?export=csv"))[1][1] == cell
    assert "<b>Café" not in client.get("/jobs/").text


def test_a_badge_is_exported_as_its_words():
    rows = csv_rows(browsing("auditor").get("/users/?export=csv"))

    assert rows[1][:5] == ["auditor", "", "Auditor", "", "Active"]


@pytest.mark.parametrize(
    "query", ["page=0", "page=x", f"page={10**30}", "page=99", "sort=", "sort=-", "sort=percent"]
)
def test_a_senseless_page_or_sort_gives_the_first_page(query):
    (job,) = make_jobs(1)

    assert shown(browsing("auditor").get(f"/jobs/?{query}")) == [job.pk]


@pytest.mark.parametrize("export", ["", "&export=csv"])
def test_a_bad_filter_shows_its_fault_and_no_rows(export):
    activity.log("noted", "noted something", by=None)

    page = browsing("auditor").get(f"/activity/?last_day=9999-12-31{export}")

    assert page.status_code == 400
    assert "Enter a day from 1 Jan 1990 to 31 Dec 2099." in page.text
    assert "noted something" not in page.text


def test_an_empty_list_says_what_to_do_and_a_filtered_one_says_why():
    client = browsing("auditor")

    assert "Deliver a file of reads" in client.get("/jobs/").text
    assert "Nothing matches" in client.get("/jobs/?q=x").text


def test_an_action_that_a_role_cannot_take_says_who_can():
    assert "Needs admin" in browsing("auditor").get("/users/").text
    assert 'href="/users/add/"' not in browsing("auditor").get("/users/").text
    assert 'href="/users/add/"' in browsing("admin").get("/users/").text


def test_an_unknown_filter_is_named_on_the_page_and_in_the_export():
    make_jobs(1)
    client = browsing("auditor")

    known = client.get("/jobs/?state=queued&sort=title&page=1")
    page = client.get("/jobs/?status=failed&<b>=1&sort=title")
    export = client.get("/jobs/?status=failed&export=csv")

    assert "no filter called" not in known.text
    assert "no filter called “status” or “&lt;b&gt;”, so they were ignored." in page.text
    assert 'name="status"' not in page.text
    assert export["Larkspur-Ignored"] == "status"
