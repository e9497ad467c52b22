import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_bills_from"),
    ]

    operations = [
        migrations.AddField(
            model_name="signature",
            name="credential",
            field=models.CharField(
                blank=True,
                choices=[
                    ("password", "a password"),
                    ("single_sign_on", "single sign-on"),
                    ("token", "an API token"),
                ],
                db_default="",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="signature",
            name="issuers",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=150),
                help_text="Who issued the credential, then who issued theirs. Null if it wasn't recorded.",
                null=True,
                size=None,
            ),
        ),
    ]
