from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("outbox", "0003_letters")]

    operations = [
        migrations.AddField(
            model_name="mail",
            name="unanswered",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
