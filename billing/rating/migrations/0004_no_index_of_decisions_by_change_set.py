import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rating", "0003_determinants")]

    operations = [
        migrations.AlterField(
            model_name="decision",
            name="change_set",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="rating.changeset",
            ),
        ),
    ]
