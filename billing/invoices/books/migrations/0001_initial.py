import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.conf import settings
from django.db import migrations, models

# A debit is a positive amount. A charge's own code beats that of its account, unless it is empty.
JOURNAL = """
CREATE VIEW books_entry AS
SELECT number * 1000000 + entry.position AS id, number AS document_id, entry.position, site_id,
    issued_at, posted.day, month, entry.account, entry.plan, entry.charge, entry.kwh,
    greatest(entry.amount, 0.00) AS debit, greatest(-entry.amount, 0.00) AS credit,
    replaces_id IS NOT NULL AS correction, estimated_intervals > 0 AS estimated,
    coalesce((
        SELECT code FROM (
            SELECT DISTINCT ON (given.charge) given.charge, code FROM books_accountcode AS given
            WHERE given.account = entry.account AND given.charge IN (entry.charge, '')
              AND given.first_day <= posted.day
            ORDER BY given.charge, given.id DESC) AS newest
        WHERE code <> '' ORDER BY newest.charge DESC LIMIT 1), '') AS code
FROM invoices_invoice,
LATERAL (
    SELECT (issued_at AT TIME ZONE (SELECT time_zone FROM core_installation))::date AS day
) AS posted,
LATERAL (
    SELECT 0 AS position, 'receivables' AS account, '' AS plan, '' AS charge,
        total::numeric AS amount, 0::numeric AS kwh
    UNION ALL
    SELECT place::integer,
        CASE line ->> 'kind' WHEN 'write_off' THEN 'written_off'
                             WHEN 'adjustment' THEN 'adjustments' ELSE 'revenue' END,
        coalesce(line ->> 'plan', ''),
        CASE WHEN line ->> 'kind' IN ('write_off', 'adjustment') THEN '' ELSE coalesce(
            line ->> 'key',
            (ARRAY['off_peak', 'shoulder', 'peak', 'critical_peak'])[(line ->> 'rate_class')::int + 1],
            line ->> 'kind') END,
        -(line ->> 'amount')::numeric,
        CASE line ->> 'kind' WHEN 'energy' THEN (line ->> 'quantity')::numeric ELSE 0 END
    FROM jsonb_array_elements(lines) WITH ORDINALITY AS listed (line, place)
    WHERE (line ->> 'amount')::numeric <> 0 OR line ->> 'kind' = 'energy'
    UNION ALL
    SELECT 999999, 'tax', '', '', -tax, 0 WHERE tax <> 0
) AS entry
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0002_signature_rounds"),
        ("invoices", "0001_initial"),
        ("tariffs", "0004_charges_registers_and_series"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("position", models.IntegerField()),
                ("issued_at", models.DateTimeField()),
                ("day", models.DateField()),
                ("month", models.DateField()),
                (
                    "account",
                    models.CharField(
                        choices=[
                            ("receivables", "Receivables"),
                            ("tax", "Tax"),
                            ("revenue", "Revenue"),
                            ("adjustments", "Adjustments"),
                            ("written_off", "Written off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("code", models.TextField()),
                ("plan", models.TextField()),
                ("charge", models.TextField()),
                ("debit", models.DecimalField(decimal_places=2, max_digits=24)),
                ("credit", models.DecimalField(decimal_places=2, max_digits=24)),
                ("kwh", models.DecimalField(decimal_places=12, max_digits=36)),
                ("correction", models.BooleanField()),
                ("estimated", models.BooleanField()),
            ],
            options={
                "verbose_name_plural": "entries",
                "db_table": "books_entry",
                "managed": False,
            },
        ),
        migrations.CreateModel(
            name="AccountCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.CharField(
                        choices=[
                            ("receivables", "Receivables"),
                            ("tax", "Tax"),
                            ("revenue", "Revenue"),
                            ("adjustments", "Adjustments"),
                            ("written_off", "Written off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("charge", models.CharField(blank=True, max_length=64)),
                ("code", models.CharField(blank=True, max_length=64)),
                (
                    "first_day",
                    models.DateField(
                        help_text="The first day that was not closed when it was set."
                    ),
                ),
                ("set_at", models.DateTimeField()),
                (
                    "set_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClosedMonth",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField(unique=True)),
                ("closed_at", models.DateTimeField()),
                (
                    "closed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MonthFigure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "account",
                    models.CharField(
                        choices=[
                            ("receivables", "Receivables"),
                            ("tax", "Tax"),
                            ("revenue", "Revenue"),
                            ("adjustments", "Adjustments"),
                            ("written_off", "Written off"),
                        ],
                        max_length=16,
                    ),
                ),
                ("plan", models.TextField()),
                ("charge", models.TextField()),
                ("amount", models.DecimalField(decimal_places=2, max_digits=24)),
                ("restated", models.DecimalField(decimal_places=2, max_digits=24)),
                ("on_estimates", models.DecimalField(decimal_places=2, max_digits=24)),
                ("energy_kwh", models.DecimalField(decimal_places=12, max_digits=36)),
                (
                    "closed_month",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="figures",
                        to="books.closedmonth",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Valuation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("snapshot", models.BigIntegerField()),
                ("total", models.DecimalField(decimal_places=2, max_digits=24, null=True)),
                ("on_open_days", models.DecimalField(decimal_places=2, max_digits=24, null=True)),
                ("estimated_days", models.BigIntegerField(null=True)),
                ("unpriced_days", models.BigIntegerField(null=True)),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UnbilledAmount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("total", models.DecimalField(decimal_places=2, max_digits=24)),
                ("on_open_days", models.DecimalField(decimal_places=2, max_digits=24)),
                ("estimated_days", models.IntegerField()),
                ("unpriced_days", models.IntegerField()),
                (
                    "customer",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tariffs.customer",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="tariffs.site",
                    ),
                ),
                (
                    "valuation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="amounts",
                        to="books.valuation",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="closedmonth",
            name="valuation",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="closed_month",
                to="books.valuation",
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="accountcode",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="b71abc56099d7c0730573af90d76506965312723",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_5927a",
                    table="books_accountcode",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="accountcode",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="9ac6c70634d52c78a731657ccca7300cf3f3ffef",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_4e0cf",
                    table="books_accountcode",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="monthfigure",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="2687c74a5bf4c9ae2d7541fb49fcf9caf65e3b5a",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_331ff",
                    table="books_monthfigure",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="monthfigure",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="ba19217873552c8f9c37fd36517c1c548e10207e",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_8816f",
                    table="books_monthfigure",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unbilledamount",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="763e064181303522951a99e81c627240aaa57eaf",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_77625",
                    table="books_unbilledamount",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="unbilledamount",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="7bd80b9da4197a0dfe2b8c2c610148f32580476b",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_8f1b3",
                    table="books_unbilledamount",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="closedmonth",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="a3435afdb58f602a72859783a74d661df2edbe34",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_235a7",
                    table="books_closedmonth",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="closedmonth",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="ca2d54b5cb7c58d499458a68c5db925f81c77689",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_654ea",
                    table="books_closedmonth",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.RunSQL(JOURNAL, "DROP VIEW books_entry"),
    ]
