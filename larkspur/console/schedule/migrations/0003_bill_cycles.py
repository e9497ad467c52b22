from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schedule", "0002_days_behind"),
    ]

    operations = [
        migrations.AlterField(
            model_name="run",
            name="duty",
            field=models.CharField(
                choices=[
                    ("close", "close"),
                    ("submit", "submit"),
                    ("retry_invoices", "retry_invoices"),
                    ("bill_cycles", "bill_cycles"),
                    ("bill", "bill"),
                    ("eligibility", "eligibility"),
                    ("send_notices", "send_notices"),
                    ("remind", "remind"),
                ],
                max_length=16,
            ),
        ),
    ]
