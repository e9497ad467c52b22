from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="endpoint",
            name="previous_secret",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="endpoint",
            name="secret",
            field=models.TextField(),
        ),
    ]
