from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0002_signature_rounds"),
    ]

    operations = [
        migrations.AddField(
            model_name="installation",
            name="bills_from",
            field=models.DateField(help_text="Earlier days were billed elsewhere.", null=True),
        ),
    ]
