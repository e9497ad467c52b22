"""Clients for pages and for the API, signed in as whoever holds the given roles."""

import csv
import io

from django.test import Client
from pypdf import PdfReader
from rest_framework.test import APIClient

from larkspur.core.accounts.operations import issue_token
from tests import factories


def browsing(*roles, name=None):
    client = Client()
    client.force_login(factories.user(*roles, name=name))
    return client


def calling(*roles, name=None):
    """Sends JSON with a real token; pass `format="multipart"` to send a file."""
    _, secret = issue_token(factories.user(*roles, name=name))
    return APIClient(headers={"Authorization": f"Bearer {secret}"})


def every_result(client, url):
    """Follows `next` to the end."""
    results = []
    while url:
        page = client.get(url).json()
        results += page["results"]
        url = page["next"]
    return results


def csv_rows(response):
    return list(csv.reader(io.StringIO(response.getvalue().decode("utf-8-sig"), newline="")))


def pdf_text(content):
    pages = PdfReader(io.BytesIO(content)).pages
    return " ".join(word for page in pages for word in page.extract_text().split())
