import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rating", "0002_declines"),
    ]

    operations = [
        migrations.AddField(
            model_name="revision",
            name="determinants",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                help_text="What its plan's charges measured, in order.",
                null=True,
                size=None,
            ),
        ),
        migrations.AlterField(
            model_name="unratedday",
            name="obstacle",
            field=models.SmallIntegerField(
                choices=[
                    (1, "Its plan has no terms for that day"),
                    (2, "Its calendar has no row for that day"),
                    (3, "Its decisions cite more than one calendar, plan or contract version"),
                    (4, "One of its meter points already counts in another site's day"),
                    (5, "Its load is beyond the 9 GW that a peak can hold"),
                    (6, "A price series of its plan has no prices for that day"),
                ]
            ),
        ),
    ]
