from django.db import models

from larkspur.core.models.fields import citation
from larkspur.core.models.guards import append_only


class StoredLetterhead(models.Model):
    """The retailer's details as they stood for a time. Many documents share one."""

    details = models.JSONField(help_text="The fields of `letterhead.Letterhead`.")

    class Meta:
        triggers = append_only()


class FrozenDocument(models.Model):
    """All that an issued document shows. Its PDF is drawn from this row alone."""

    pk = models.CompositePrimaryKey("kind", "about_id")
    kind = models.CharField(max_length=16)
    about_id = models.BigIntegerField()
    letterhead = citation(StoredLetterhead)
    layout = models.SmallIntegerField(help_text="A key of `archive.LAYOUTS`.")
    content = models.TextField(help_text="The fields of `content.Content`, as JSON.")

    class Meta:
        triggers = append_only()
