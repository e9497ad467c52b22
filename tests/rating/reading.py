"""What a page says, and what it costs."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext


def words(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page.text)).split())


def queries_for(client, url):
    with CaptureQueriesContext(connection) as captured:
        assert client.get(url).status_code == 200
    return len(captured)
