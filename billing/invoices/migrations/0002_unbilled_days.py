import django.db.models.deletion
from django.db import migrations, models

JOBS = {
    "invoices.freeze": "Freeze the invoices issued so far",
    "invoices.survey": "Look for unbilled days",
}


def queue_jobs(apps, schema_editor):
    """Both need the product's own code, so the workers do them once the upgrade is over."""
    if any(apps.get_model("invoices", name).objects.exists() for name in ("Invoice", "BillRun")):
        for kind, title in JOBS.items():
            job = apps.get_model("core", "Job").objects.create(kind=kind, title=title)
            apps.get_model("core", "Step").objects.create(job=job, stage="begin", queue="bulk")


class Migration(migrations.Migration):
    dependencies = [
        ("documents", "0001_initial"),
        ("invoices", "0001_initial"),
        ("tariffs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnbilledDays",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                (
                    "customer",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tariffs.customer",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tariffs.site",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "unbilled days",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("site", "month", "first_day"), name="unbilled_once"
                    )
                ],
            },
        ),
        migrations.AlterField(
            model_name="waitinginvoice",
            name="reason",
            field=models.CharField(
                choices=[
                    ("held", "Put on hold by billing ops"),
                    ("undecided", "A manifest is undecided"),
                    ("unclosed", "Days are not closed"),
                ],
                max_length=16,
            ),
        ),
        migrations.RunPython(queue_jobs, migrations.RunPython.noop),
    ]
