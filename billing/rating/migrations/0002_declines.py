import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models


def draft_what_is_outstanding(apps, schema_editor):
    """Queue the job that fills the new register and drafts the corrections that have no draft."""
    if apps.get_model("rating", "ChangeSet").objects.filter(cause="close").exists():
        job = apps.get_model("core", "Job").objects.create(
            kind="replays.upgrade_drafts",
            title="Draft the corrections that were outstanding at the upgrade",
        )
        apps.get_model("core", "Step").objects.create(job=job, stage="begin", queue="bulk")


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
        ("rating", "0001_initial"),
        ("tariffs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Declined",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                (
                    "subject",
                    models.SmallIntegerField(
                        choices=[(1, "calendars"), (2, "plans"), (3, "contracts")]
                    ),
                ),
                (
                    "after",
                    models.IntegerField(help_text="The assertions after this one are declined."),
                ),
                ("through", models.IntegerField(help_text="The last assertion that is declined.")),
                (
                    "manifest",
                    models.BigIntegerField(help_text="It says who declined them, and why."),
                ),
                (
                    "change_set",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="rating.changeset",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tariffs.site",
                    ),
                ),
            ],
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="declined",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (OLD.change_set_id IS NOT NULL AND NOT EXISTS (SELECT FROM rating_snapshot WHERE change_set_id = OLD.change_set_id)) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="104ed457b81700f7abb607bac0b0a9022ed550dc",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_51dfa",
                    table="rating_declined",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="declined",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="f7ab54af8f3bc5517d13fdb237cb0de84b69f791",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_5425d",
                    table="rating_declined",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.RunPython(draft_what_is_outstanding, migrations.RunPython.noop),
    ]
