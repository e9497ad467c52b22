from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("schedule", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="days_behind",
            field=models.SmallIntegerField(db_default=1, default=1),
        ),
    ]
