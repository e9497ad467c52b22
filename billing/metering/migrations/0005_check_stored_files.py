from django.db import migrations


def check_stored_files(apps, schema_editor):
    """Queue the job that looks for files which substitutes and versions would count differently."""
    processed = apps.get_model("metering", "Delivery").objects.filter(state="processed")
    if last := processed.order_by("id").last():
        job = apps.get_model("core", "Job").objects.create(
            kind="metering.check_stored_files",
            title="Look for stored files that would now count differently",
            args={"last": last.pk},
        )
        apps.get_model("core", "Step").objects.create(job=job, stage="begin", queue="bulk")


class Migration(migrations.Migration):
    dependencies = [("metering", "0004_corrections")]

    operations = [migrations.RunPython(check_stored_files, migrations.RunPython.noop)]
