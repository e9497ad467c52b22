import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


def keep_letterhead(apps, schema_editor):
    """Documents issued before now are frozen under the details that stand at the upgrade."""
    if installation := apps.get_model("core", "Installation").objects.first():
        details = {
            "name": settings.LARKSPUR_RETAILER_NAME,
            "details": list(settings.LARKSPUR_RETAILER_DETAILS),
            "sandbox": installation.sandbox,
        }
        apps.get_model("documents", "StoredLetterhead").objects.create(details=details)


class Migration(migrations.Migration):
    initial = True

    dependencies = [("core", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="StoredLetterhead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("details", models.JSONField(help_text="The fields of `letterhead.Letterhead`.")),
            ],
        ),
        migrations.CreateModel(
            name="FrozenDocument",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "kind",
                        "about_id",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kind", models.CharField(max_length=16)),
                ("about_id", models.BigIntegerField()),
                ("layout", models.SmallIntegerField(help_text="A key of `archive.LAYOUTS`.")),
                (
                    "content",
                    models.TextField(help_text="The fields of `content.Content`, as JSON."),
                ),
                (
                    "letterhead",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="documents.storedletterhead",
                    ),
                ),
            ],
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="storedletterhead",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="67a1724828c6394ebceb632922dba8f2d6ba9c95",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_c2481",
                    table="documents_storedletterhead",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="storedletterhead",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="4965a48b098f6f2fd3946db3634a9382f430a041",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_f31a8",
                    table="documents_storedletterhead",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="frozendocument",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="d734596cece689aa85b6b5fd36d15cf3f67d4c32",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_f5003",
                    table="documents_frozendocument",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="frozendocument",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="e846ab8bdb7130a0ada5a323d0d81ac9152b03ad",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_8a178",
                    table="documents_frozendocument",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.RunPython(keep_letterhead, migrations.RunPython.noop),
    ]
