"""A retailer's staff at the API, with every job run in this process."""

from django.core.files.uploadedfile import SimpleUploadedFile

from larkspur.core import jobs
from tests.clients import calling, every_result

ROLES = ("admin", "analyst", "auditor", "billing_lead", "billing_ops", "tariff")


class Refused(AssertionError):
    def __init__(self, path, answer):
        self.code = answer.json().get("code")
        super().__init__(f"{path} answered {answer.status_code}: {answer.json()}")


class Office:
    """The staff, at the API. Each request that writes is counted, and its jobs are run."""

    def __init__(self):
        self.clients = {role: calling(role) for role in ROLES}
        self.writes = 0
        self.lists = {}  # As they were read since the last write.

    def get(self, path):
        answer = self.clients["auditor"].get(f"/api/v1/{path}")
        assert answer.status_code == 200, f"{path} answered {answer.status_code}"
        return answer.json()

    def all(self, path):
        if path not in self.lists:
            url = f"/api/v1/{path}?page_size=500"
            self.lists[path] = every_result(self.clients["auditor"], url)
        return self.lists[path]

    def send(self, role, path, method="post", /, **data):
        self.writes += 1
        self.lists.clear()
        how = "multipart" if "file" in data else "json"
        answer = getattr(self.clients[role], method)(f"/api/v1/{path}", data, format=how)
        jobs.drain()
        if answer.status_code >= 300:
            raise Refused(path, answer)
        return answer.json() if answer.content else None

    def set_clock(self, today):
        self.send("admin", "clock/", "put", now=f"{today}T09:00:00Z")

    def upload(self, role, path, content, name="reads.csv", **data):
        return self.send(role, path, file=SimpleUploadedFile(name, content), **data)
