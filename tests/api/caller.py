"""An outside program: plain HTTP, and nothing imported from Larkspur."""

import time
from datetime import date, datetime
from decimal import Decimal

import requests

ROLES = ("tariff", "analyst", "billing_ops", "billing_lead", "feed", "auditor", "admin")


class Caller:
    def __init__(self, url, tokens):
        self.root, self.tokens = f"{url}/api/v1/", tokens

    def call(self, role, method, path, headers=None, **sent):
        headers = {"Authorization": f"Bearer {self.tokens[role]}", **(headers or {})}
        url = path if path.startswith(self.root) else self.root + path
        return requests.request(method, url, headers=headers, timeout=60, **sent)

    def get(self, path):
        return answered(self.call("auditor", "GET", path), 200)

    def all(self, path):
        page = self.get(path)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])

    def post(self, role, path, status=200, /, **body):
        return self.settled(answered(self.call(role, "POST", path, json=body), status))

    def upload(self, role, path, status, text, /, **fields):
        sent = self.call(role, "POST", path, data=fields, files={"file": ("sent.csv", text)})
        return self.settled(answered(sent, status))

    def move_clock(self, now):
        answered(self.call("admin", "PUT", "clock/", json={"now": now}), 200)

    def settled(self, answer):
        """Waits for nothing but what the API promises: that no job is active."""
        deadline = time.monotonic() + 120
        while self.get("jobs/?active=true")["results"]:
            assert time.monotonic() < deadline
            time.sleep(0.05)
        assert self.get("jobs/?state=failed")["results"] == []
        return answer


def answered(response, status):
    assert response.status_code == status, response.text
    assert response.headers["Content-Type"] == "application/json"
    return response.json()


def refusal(response, status):
    body = answered(response, status)
    assert isinstance(body["detail"], str) and set(body) <= {"code", "detail", "errors"}
    return body["code"]


def exact(value):
    return isinstance(value, str) and Decimal(value).is_finite()


def day(value):
    return str(date.fromisoformat(value)) == value


def instant(value):
    return datetime.fromisoformat(value).tzinfo is not None


def has(record, **fields):
    """Each field is of a type, passes a check above, or equals a value. Gives the record."""
    for name, wanted in fields.items():
        value = record[name]
        if isinstance(wanted, type):
            assert type(value) is wanted, (name, value)
        else:
            assert wanted(value) if callable(wanted) else value == wanted, (name, value)
    return record
