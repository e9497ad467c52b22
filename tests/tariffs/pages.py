"""Filling in forms as a browser would: with what the page offers, previewed and then confirmed."""

from html import unescape

from django.utils.html import strip_tags


def text_of(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


class OpenForm:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.response = client.get(url)

    def preview(self, **typed):
        return self._send({"reason": "Because"} | typed)

    def confirm(self, **typed):
        digest = self.response.context["confirmation"].digest
        return self._send({"previewed": digest, "confirm": ""} | typed)

    def save(self, **typed):
        self.preview(**typed)
        assert not self.errors
        return self.confirm()

    @property
    def errors(self):
        return self.response.context["form"].errors

    def _send(self, typed):
        form = self.response.context["form"]
        shown = {f.name: f.value() for f in form if f.value() is not None and f.name != "file"}
        self.response = self.client.post(self.url, shown | typed, follow=True)
        return text_of(self.response)
