from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="idempotencykey",
            name="ignored_names",
            field=models.JSONField(db_default=[], default=list),
        ),
    ]
