import django.contrib.postgres.fields
from django.db import migrations, models


def look_at_parked_reads(apps, schema_editor):
    """Queue a job for reads that were superseded or relinked while they were parked."""
    if apps.get_model("metering", "WaitingRead").objects.filter(state=2).exists():
        job = apps.get_model("core", "Job").objects.create(
            kind="rating.take_up", title="Take up unmatched reads"
        )
        apps.get_model("core", "Step").objects.create(job=job, stage="begin", queue="live")


class Migration(migrations.Migration):
    dependencies = [("metering", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="delivery",
            name="ignored_columns",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(), db_default=[], default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="waitingread",
            name="state",
            field=models.SmallIntegerField(
                choices=[
                    (1, "Unmatched"),
                    (2, "Parked"),
                    (3, "Taken Up"),
                    (4, "Released"),
                    (5, "Rejected"),
                    (6, "Superseded"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="waitingread",
            index=models.Index(
                condition=models.Q(("state__in", [2, 4, 5, 6])), fields=["site"], name="ever_parked"
            ),
        ),
        migrations.RemoveIndex(model_name="waitingread", name="once_parked"),
        migrations.RunPython(look_at_parked_reads, migrations.RunPython.noop),
    ]
