import re

from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from larkspur.core import glossary
from larkspur.core.web.help import explained
from larkspur.runtime.services import SOURCE_ROOT
from tests.clients import browsing


def terms(html):
    return re.findall(r'<span class="term"[^>]*>(.*?)</span>', html)


def test_the_first_use_of_each_term_gets_its_help_and_text_stays_text():
    html = explained("A Manifest's <b>boundaries</b>; another manifest, manifesto and NODE-1.")

    assert terms(html) == ["Manifest", "boundaries"]
    assert 'title="A request to change closed days.' in html
    assert strip_tags(html).startswith("A Manifest&#x27;s &lt;b&gt;boundaries&lt;/b&gt;; another")


def test_a_files_name_is_no_term():
    assert terms(explained("manifest.csv is the last snapshot.")) == ["snapshot"]


def test_links_and_attributes_are_left_alone():
    markup = '<a href="/manifests/">manifest</a> <i title="a horizon">snapshot</i>'

    assert terms(explained(SafeString(markup))) == ["snapshot"]


def test_a_page_explains_its_terms_and_the_glossary_has_them_all():
    client = browsing("auditor")

    assert terms(client.get("/manifests/").text)
    assert '<dt id="standing-authorisation">' in client.get("/glossary/").text


def test_the_doc_is_up_to_date():
    """To update it: python -m larkspur.core.glossary > docs/glossary.md"""
    assert (SOURCE_ROOT / "docs/glossary.md").read_text().strip() == glossary.as_markdown()
