from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("invoices", "0002_unbilled_days"),
    ]

    operations = [
        migrations.AddField(
            model_name="invoice",
            name="covers",
            field=models.JSONField(
                help_text="The days of each price period, unless daily charges give them.",
                null=True,
            ),
        ),
    ]
