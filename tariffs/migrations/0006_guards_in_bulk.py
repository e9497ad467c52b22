import django.contrib.postgres.fields
import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tariffs", "0005_site_billing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Unchecked",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("live_table", models.TextField()),
                (
                    "ids",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(), size=None
                    ),
                ),
                (
                    "assertion",
                    models.IntegerField(
                        help_text="It must have been made by the commit.", null=True
                    ),
                ),
            ],
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="billingcycle",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="calendarday",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="contract",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="customer",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalbillingcycle",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalcalendarday",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalcontract",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicallink",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalplacement",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalplanterms",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="historicalseriesday",
            name="is_asserted",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="link",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="placement",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="planterms",
            name="has_history",
        ),
        pgtrigger.migrations.RemoveTrigger(
            model_name="seriesday",
            name="has_history",
        ),
        migrations.AlterField(
            model_name="billingcycle",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="billingcycle",
            name="site",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="billing_cycles",
                to="tariffs.site",
            ),
        ),
        migrations.AlterField(
            model_name="calendarday",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="customer",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contracts",
                to="tariffs.customer",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="plan",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contracts",
                to="tariffs.plan",
            ),
        ),
        migrations.AlterField(
            model_name="contract",
            name="site",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="contracts",
                to="tariffs.site",
            ),
        ),
        migrations.AlterField(
            model_name="historicalbillingcycle",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalbillingcycle",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalcalendarday",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalcalendarday",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalcontract",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalcontract",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalcustomer",
            name="code",
            field=models.CharField(max_length=64),
        ),
        migrations.AlterField(
            model_name="historicalcustomer",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalcustomer",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicallink",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicallink",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalplacement",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalplacement",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanterms",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalplanterms",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="historicalseriesday",
            name="history_date",
            field=models.DateTimeField(),
        ),
        migrations.AlterField(
            model_name="historicalseriesday",
            name="history_user",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="meter_point",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="links",
                to="tariffs.meterpoint",
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="register",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.register",
            ),
        ),
        migrations.AlterField(
            model_name="link",
            name="site",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="links",
                to="tariffs.site",
            ),
        ),
        migrations.AlterField(
            model_name="placement",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="placement",
            name="node",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="placements",
                to="tariffs.node",
            ),
        ),
        migrations.AlterField(
            model_name="placement",
            name="site",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="placements",
                to="tariffs.site",
            ),
        ),
        migrations.AlterField(
            model_name="planterms",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        migrations.AlterField(
            model_name="seriesday",
            name="assertion",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="tariffs.assertion",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="billingcycle",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalbillingcycle AS latest LEFT JOIN tariffs_billingcycle AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_billingcycle must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="3fbb4c523b17d4b6b370ba77529c49d89e84d009",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_625f0",
                    table="tariffs_billingcycle",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="billingcycle",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_billingcycle', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="5b8ea2ea81bb8fb87692a098b54337ded13a9236",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_95d5a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_billingcycle",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="calendarday",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalcalendarday AS latest LEFT JOIN tariffs_calendarday AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_calendarday must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="6091f78ecd79949a861078e252cdfa1b1a8efe87",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_10b4f",
                    table="tariffs_calendarday",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="calendarday",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_calendarday', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="fe514d3c8e36142d853851f449c9660ed04dffd7",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_16adf",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_calendarday",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="contract",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalcontract AS latest LEFT JOIN tariffs_contract AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_contract must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="3e6dfc971bdad655f031b4bf664ab7c576ffb1a3",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_576a4",
                    table="tariffs_contract",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="contract",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_contract', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="80fc0b55064e4aeefd1df1645305632f31db56c7",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_ee3a8",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_contract",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="customer",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="51155caacfc1d55c710a80b2bce57903698b2a48",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_18333",
                    table="tariffs_customer",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="customer",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalcustomer AS latest LEFT JOIN tariffs_customer AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_customer must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="86b004fcbf82890a911e6e0e7d755c4691dc7e23",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_70752",
                    table="tariffs_customer",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="customer",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_customer', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="6d771245bd43fbe6a4f947dce507ee01179fc520",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_9926a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_customer",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalbillingcycle",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_billingcycle', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="570f203b1ff4b97daa655b1e68b88fad9020854b",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_6d2a4",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalbillingcycle",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalcalendarday",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_calendarday', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="6ddb59309fdd075ea95fc77ffc35ac2230ba11e1",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_f09f9",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalcalendarday",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalcontract",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_contract', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="14abb05277e2fa079664701ce0536dbc4d5e4097",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_12ec7",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalcontract",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalcustomer",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_customer', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="141fc3675da4dc93385c9acaf86bc192be407e31",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_22f1a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalcustomer",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicallink",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_link', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="879180b40d5a0f13d352ac3c37192f9113789fda",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_f041a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicallink",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalplacement",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_placement', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="8221383665eae6ea9796874e7407871c2fedea39",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_974b0",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalplacement",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalplanterms",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_planterms', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="a44209583a816beef1df0d4feb1b46c3e8b3348a",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_99589",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalplanterms",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="historicalseriesday",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n    IF EXISTS (SELECT history_user_id FROM added WHERE history_user_id IS NOT NULL\n               EXCEPT SELECT id FROM core_user) THEN\n        RAISE foreign_key_violation USING MESSAGE = 'The author of a history row must be a user';\n    END IF;\n\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_seriesday', array_agg(id), max(assertion_id) FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="e003008fd2b108f3cb2609b8111bff8466a3fbca",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_96671",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_historicalseriesday",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="link",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicallink AS latest LEFT JOIN tariffs_link AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_link must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="ccd9bfadd50232b56c3fef99bf5e5c2e8097c9b6",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_9fa68",
                    table="tariffs_link",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="link",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_link', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="810982653c77c79348715551b0721ba0031ee877",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_18048",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_link",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="meterpoint",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="c2958ce93bed52f1bfddd388d9a49af8afd8a2ca",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_38f2c",
                    table="tariffs_meterpoint",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="node",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="3a100fcef6a4650b9599ea307a82ace8c701fea8",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_2be2a",
                    table="tariffs_node",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="placement",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalplacement AS latest LEFT JOIN tariffs_placement AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_placement must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="15693dd1df70a34ac7e7ddadc9433e7bd98c7b4c",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_b2309",
                    table="tariffs_placement",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="placement",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_placement', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="a9342f9317ee906124759ccdeafab5be65df1971",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_d881a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_placement",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="plan",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="9c0a2218b482cee3fe43f0e1c3bd27f2a8be652e",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_9d7ee",
                    table="tariffs_plan",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="planterms",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalplanterms AS latest LEFT JOIN tariffs_planterms AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_planterms must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="9b7f941e059ca2029d0f52e3ebde17dc1e7d77a9",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_3c436",
                    table="tariffs_planterms",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="planterms",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_planterms', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="2ccdbb2964bfa3535b0ed8ee482826964696d30c",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_f84e5",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_planterms",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="register",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="37e3b34123eef0e9011235d9d740d13639f2cf4a",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_1fde8",
                    table="tariffs_register",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seriesday",
            trigger=pgtrigger.compiler.Trigger(
                name="has_history",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    constraint="CONSTRAINT",
                    func="\n    IF TG_OP = 'UPDATE' AND NEW.id <> OLD.id OR NOT coalesce((\n        SELECT CASE WHEN latest.history_type = '-' THEN live.id IS NULL\n                    ELSE to_jsonb(latest) @> to_jsonb(live) END\n        FROM tariffs_historicalseriesday AS latest LEFT JOIN tariffs_seriesday AS live USING (id)\n        WHERE latest.id = coalesce(NEW.id, OLD.id) ORDER BY latest.history_id + 0 DESC LIMIT 1\n    ), false) THEN\n        RAISE EXCEPTION 'A row of tariffs_seriesday must match its latest history row';\n    END IF;\n    RETURN NULL;\n",
                    hash="a4fda16157ed686a6cdfbb43b6ed4d11e66c225f",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_has_history_c3c00",
                    table="tariffs_seriesday",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="seriesday",
            trigger=pgtrigger.compiler.Trigger(
                name="checked_at_commit",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            INSERT INTO tariffs_unchecked (live_table, ids, assertion)\n            SELECT 'tariffs_seriesday', array_agg(id), NULL FROM added HAVING count(*) > 0;\n            RETURN NULL;\n        ",
                    hash="22f433ba95cd95f75a139030626a7cf9064d1c47",
                    level="STATEMENT",
                    operation="INSERT",
                    pgid="pgtrigger_checked_at_commit_3fb5a",
                    referencing="REFERENCING NEW TABLE AS added ",
                    table="tariffs_seriesday",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="site",
            trigger=pgtrigger.compiler.Trigger(
                name="keeps_its_id",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition='WHEN (OLD."id" IS DISTINCT FROM (NEW."id"))',
                    func="RAISE EXCEPTION 'pgtrigger: Cannot update rows from % table', TG_TABLE_NAME;",
                    hash="f7866100a54ebc8d782e84902bc10cb9056ea196",
                    operation="UPDATE",
                    pgid="pgtrigger_keeps_its_id_02570",
                    table="tariffs_site",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (pg_trigger_depth() > 1) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="5e1acce5198d42e00ea3c9ca835195fa73dd3190",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_7a508",
                    table="tariffs_unchecked",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="fdfbb19a85de4ebc27a5366af927ed70782f4f48",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_91508",
                    table="tariffs_unchecked",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="calendarday_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_calendarday')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalcalendarday belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_calendarday' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_calendarday WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalcalendarday WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.calendar_id, latest.day, latest.exceptions, latest.holiday, latest.id, latest.regular) IS DISTINCT FROM ROW(stored.assertion_id, stored.calendar_id, stored.day, stored.exceptions, stored.holiday, stored.id, stored.regular) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_calendarday must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_calendarday does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="b74ed60b8e94e5cfee3a7ba570f97ebe02269868",
                    operation="INSERT",
                    pgid="pgtrigger_calendarday_agrees_3dbeb",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="planterms_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_planterms')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalplanterms belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_planterms' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_planterms WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalplanterms WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.calendar_id, latest.charges, latest.chosen, latest.daily_charge, latest.demand_price, latest.export_price, latest.export_tax_rate, latest.first_day, latest.id, latest.moves_to_id, latest.multiplier_critical_peak, latest.multiplier_off_peak, latest.multiplier_peak, latest.multiplier_shoulder, latest.name, latest.on_offer, latest.plan_id, latest.price_critical_peak, latest.price_off_peak, latest.price_peak, latest.price_shoulder, latest.tax_rate, latest.threshold_kw) IS DISTINCT FROM ROW(stored.assertion_id, stored.calendar_id, stored.charges, stored.chosen, stored.daily_charge, stored.demand_price, stored.export_price, stored.export_tax_rate, stored.first_day, stored.id, stored.moves_to_id, stored.multiplier_critical_peak, stored.multiplier_off_peak, stored.multiplier_peak, stored.multiplier_shoulder, stored.name, stored.on_offer, stored.plan_id, stored.price_critical_peak, stored.price_off_peak, stored.price_peak, stored.price_shoulder, stored.tax_rate, stored.threshold_kw) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_planterms must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_planterms does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="32cd4322167e7f54513f27d63e44a59363007922",
                    operation="INSERT",
                    pgid="pgtrigger_planterms_agrees_eb089",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="contract_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_contract')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalcontract belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_contract' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_contract WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalcontract WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.chosen, latest.customer_id, latest.first_day, latest.id, latest.plan_id, latest.site_id) IS DISTINCT FROM ROW(stored.assertion_id, stored.chosen, stored.customer_id, stored.first_day, stored.id, stored.plan_id, stored.site_id) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT customer_id AS id FROM stored WHERE customer_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_customer AS target WHERE target.id = cited.id)\n) THEN 'customer' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT plan_id AS id FROM stored WHERE plan_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_plan AS target WHERE target.id = cited.id)\n) THEN 'plan' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT site_id AS id FROM stored WHERE site_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_site AS target WHERE target.id = cited.id)\n) THEN 'site' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_contract must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_contract does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="4489d88dc8b1100cdd88b517d0df3d853b1103c2",
                    operation="INSERT",
                    pgid="pgtrigger_contract_agrees_0e1df",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="placement_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_placement')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalplacement belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_placement' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_placement WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalplacement WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.chosen, latest.first_day, latest.id, latest.node_id, latest.site_id) IS DISTINCT FROM ROW(stored.assertion_id, stored.chosen, stored.first_day, stored.id, stored.node_id, stored.site_id) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT node_id AS id FROM stored WHERE node_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_node AS target WHERE target.id = cited.id)\n) THEN 'node' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT site_id AS id FROM stored WHERE site_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_site AS target WHERE target.id = cited.id)\n) THEN 'site' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_placement must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_placement does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="8a7d8bfe7c6a2a2ecb1e870301c348ed3f40d6d3",
                    operation="INSERT",
                    pgid="pgtrigger_placement_agrees_db4f5",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="link_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_link')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicallink belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_link' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_link WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicallink WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.chosen, latest.first_day, latest.id, latest.meter_point_id, latest.register_id, latest.site_id) IS DISTINCT FROM ROW(stored.assertion_id, stored.chosen, stored.first_day, stored.id, stored.meter_point_id, stored.register_id, stored.site_id) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT meter_point_id AS id FROM stored WHERE meter_point_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_meterpoint AS target WHERE target.id = cited.id)\n) THEN 'meter_point' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT register_id AS id FROM stored WHERE register_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_register AS target WHERE target.id = cited.id)\n) THEN 'register' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT site_id AS id FROM stored WHERE site_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_site AS target WHERE target.id = cited.id)\n) THEN 'site' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_link must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_link does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="bb74208ef1233c7e01aedc6616036601e15aa339",
                    operation="INSERT",
                    pgid="pgtrigger_link_agrees_2709f",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="seriesday_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_seriesday')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalseriesday belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_seriesday' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_seriesday WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalseriesday WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.day, latest.id, latest.prices, latest.series_id) IS DISTINCT FROM ROW(stored.assertion_id, stored.day, stored.id, stored.prices, stored.series_id) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_seriesday must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_seriesday does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="a1422d70f0761de60bfad60065c54a382c53fa26",
                    operation="INSERT",
                    pgid="pgtrigger_seriesday_agrees_b3314",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="billingcycle_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_billingcycle')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalbillingcycle belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_billingcycle' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_billingcycle WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalbillingcycle WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.assertion_id, latest.chosen, latest.first_day, latest.id, latest.months, latest.site_id, latest.starts_on) IS DISTINCT FROM ROW(stored.assertion_id, stored.chosen, stored.first_day, stored.id, stored.months, stored.site_id, stored.starts_on) END\n        ) THEN 'history' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT assertion_id AS id FROM stored WHERE assertion_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_assertion AS target WHERE target.number = cited.id)\n) THEN 'assertion' WHEN EXISTS (\n    SELECT FROM (SELECT DISTINCT site_id AS id FROM stored WHERE site_id IS NOT NULL) AS cited\n    WHERE NOT EXISTS (SELECT FROM tariffs_site AS target WHERE target.id = cited.id)\n) THEN 'site' END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_billingcycle must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_billingcycle does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="01675bbcf412d1bdeb17c1713471eeb98f412004",
                    operation="INSERT",
                    pgid="pgtrigger_billingcycle_agrees_73d56",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unchecked",
            trigger=pgtrigger.compiler.Trigger(
                name="customer_agrees",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    condition="WHEN (NEW.\"live_table\" = 'tariffs_customer')",
                    constraint="CONSTRAINT",
                    declare="DECLARE added bigint[]; fault text;",
                    func="\n    IF NEW.assertion IS NOT NULL\n            AND NOT EXISTS (SELECT FROM tariffs_assertion WHERE number = NEW.assertion) THEN\n        RAISE EXCEPTION 'A row of tariffs_historicalcustomer belongs to no assertion';\n    END IF;\n    WITH noted AS (DELETE FROM tariffs_unchecked WHERE live_table = 'tariffs_customer' RETURNING ids)\n    SELECT array_agg(DISTINCT id) INTO added FROM noted, unnest(noted.ids) AS id;\n    IF added IS NULL THEN\n        RETURN NULL;\n    END IF;\n    EXECUTE $query$\n        WITH stored AS MATERIALIZED (SELECT * FROM tariffs_customer WHERE id = ANY($1)),\n        latest AS (\n            SELECT DISTINCT ON (id) * FROM tariffs_historicalcustomer WHERE id = ANY($1) ORDER BY id, history_id DESC\n        )\n        SELECT CASE WHEN EXISTS (\n            SELECT FROM latest FULL JOIN stored USING (id)\n            WHERE CASE WHEN latest.history_type = '-' THEN stored.id IS NOT NULL\n                       ELSE ROW(latest.address, latest.code, latest.email, latest.id, latest.name) IS DISTINCT FROM ROW(stored.address, stored.code, stored.email, stored.id, stored.name) END\n        ) THEN 'history'  END\n    $query$ INTO fault USING added;\n    IF fault = 'history' THEN\n        RAISE EXCEPTION 'A row of tariffs_customer must match its latest history row';\n    ELSIF fault IS NOT NULL THEN\n        RAISE foreign_key_violation\n            USING MESSAGE = 'The ' || fault || ' of a row of tariffs_customer does not exist';\n    END IF;\n    RETURN NULL;\n",
                    hash="b19122936a01f1d060df8eea55ee1084c54d357e",
                    operation="INSERT",
                    pgid="pgtrigger_customer_agrees_1118d",
                    table="tariffs_unchecked",
                    timing="DEFERRABLE INITIALLY DEFERRED",
                    when="AFTER",
                ),
            ),
        ),
    ]
