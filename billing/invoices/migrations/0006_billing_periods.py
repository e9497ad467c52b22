import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("invoices", "0005_adjustments_and_review"),
    ]

    operations = [
        migrations.AddField(
            model_name="billrun",
            name="sites",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(),
                help_text="Empty for every site.",
                null=True,
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="billrun",
            name="through",
            field=models.DateField(
                help_text="If given, only periods that end on this day.", null=True
            ),
        ),
        migrations.AddField(
            model_name="invoice",
            name="period",
            field=models.TextField(
                db_default="", help_text="Its days, unless it is the calendar month."
            ),
        ),
        migrations.AlterField(
            model_name="invoice",
            name="month",
            field=models.DateField(help_text="The month in which its billing period ends."),
        ),
    ]
