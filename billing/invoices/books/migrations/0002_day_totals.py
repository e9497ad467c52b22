import django.db.models.deletion
import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations, models

# A charge's own code beats that of its account, unless it is empty.
CODE = """
CREATE FUNCTION books_code(account text, charge text, day date) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT coalesce((
        SELECT code FROM (
            SELECT DISTINCT ON (given.charge) given.charge, code FROM books_accountcode AS given
            WHERE given.account = $1 AND given.charge IN ($2, '') AND given.first_day <= $3
            ORDER BY given.charge, given.id DESC) AS newest
        WHERE code <> '' ORDER BY newest.charge DESC LIMIT 1), '')
$$
"""

# A debit is a positive amount. A document without `energy` has energy lines that don't overlap.
JOURNAL = """
CREATE VIEW books_entry AS
SELECT number * 1000000 + entry.position AS id, number AS document_id, entry.position, site_id,
    customer_id, posted.day, month, entry.account, entry.plan, entry.charge,
    entry.first_day, entry.last_day, entry.kwh, entry.supplied_kwh,
    greatest(entry.amount, 0.00) AS debit, greatest(-entry.amount, 0.00) AS credit,
    replaces_id IS NOT NULL AS correction, estimated_intervals > 0 AS estimated,
    books_code(entry.account, entry.charge, posted.day) AS code
FROM invoices_invoice,
LATERAL (
    SELECT (issued_at AT TIME ZONE (SELECT time_zone FROM core_installation))::date AS day
) AS posted,
LATERAL (
    SELECT 0 AS position, 'receivables' AS account, '' AS plan, '' AS charge, first_day, last_day,
        total::numeric AS amount, 0::numeric AS kwh, 0::numeric AS supplied_kwh
    UNION ALL
    SELECT place::integer,
        CASE kind WHEN 'write_off' THEN 'written_off'
                  WHEN 'adjustment' THEN 'adjustments' ELSE 'revenue' END,
        coalesce(plan, ''),
        CASE WHEN kind IN ('write_off', 'adjustment') THEN '' ELSE coalesce(
            key, (ARRAY['off_peak', 'shoulder', 'peak', 'critical_peak'])[rate_class + 1], kind) END,
        line.first_day, line.last_day, -amount,
        CASE WHEN kind IN ('energy', 'export') THEN quantity ELSE 0 END,
        CASE WHEN energy IS NULL THEN CASE kind WHEN 'energy' THEN quantity ELSE 0 END
             WHEN row_number() OVER (PARTITION BY plan ORDER BY place) > 1 THEN 0
             ELSE coalesce((energy ->> plan)::numeric * 0.000001, 0) END
    FROM ROWS FROM (jsonb_to_recordset(lines) AS (
        kind text, plan text, key text, rate_class integer, first_day date, last_day date,
        amount numeric, quantity numeric
    )) WITH ORDINALITY
        AS line (kind, plan, key, rate_class, first_day, last_day, amount, quantity, place)
    WHERE amount <> 0 OR (kind = 'energy' AND quantity <> 0)
    UNION ALL
    SELECT 999999, 'tax', '', '', first_day, last_day, -tax, 0, 0 WHERE tax <> 0
) AS entry
"""

ADD_UP = """
INSERT INTO books_daytotal AS total (day, month, account, plan, charge, correction, estimated,
    debit, credit, kwh, supplied_kwh, first_document, last_document)
SELECT day, month, account, plan, charge, correction, estimated,
    sum(debit), sum(credit), sum(kwh), sum(supplied_kwh), min(document_id), max(document_id)
FROM books_entry WHERE {which} GROUP BY 1, 2, 3, 4, 5, 6, 7
ON CONFLICT ON CONSTRAINT one_total_each DO UPDATE SET
    debit = total.debit + excluded.debit,
    credit = total.credit + excluded.credit,
    kwh = total.kwh + excluded.kwh,
    supplied_kwh = total.supplied_kwh + excluded.supplied_kwh,
    first_document = least(total.first_document, excluded.first_document),
    last_document = greatest(total.last_document, excluded.last_document)
"""

# Whoever issues documents holds the invoice counter, so these never wait for one another.
# EXECUTE plans each time: a plan made while the table was small would read all of it for ever.
POSTING = f"""
CREATE FUNCTION books_post() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    EXECUTE '{ADD_UP.format(which="document_id = ANY($1)")}'
        USING ARRAY(SELECT number FROM issued);
    RETURN NULL;
END $$;
CREATE TRIGGER books_post AFTER INSERT ON invoices_invoice REFERENCING NEW TABLE AS issued
    FOR EACH STATEMENT EXECUTE FUNCTION books_post()
"""

BILLS_FROM = """
CREATE FUNCTION books_keep_bills_from() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO books_earlierbillsfrom (site_id, bills_from, changed_at, snapshot)
    SELECT CASE TG_TABLE_NAME WHEN 'tariffs_site' THEN OLD.id END, OLD.bills_from,
        coalesce(clock, clock_timestamp()), (SELECT coalesce(max(number), 0) FROM rating_snapshot)
    FROM core_installation;
    RETURN NULL;
END $$;
CREATE TRIGGER books_keep_bills_from AFTER UPDATE OF bills_from ON tariffs_site FOR EACH ROW
    WHEN (OLD.bills_from IS DISTINCT FROM NEW.bills_from) EXECUTE FUNCTION books_keep_bills_from();
CREATE TRIGGER books_keep_bills_from AFTER UPDATE OF bills_from ON core_installation FOR EACH ROW
    WHEN (OLD.bills_from IS DISTINCT FROM NEW.bills_from) EXECUTE FUNCTION books_keep_bills_from()
"""


class Migration(migrations.Migration):
    dependencies = [
        ("invoices", "0008_due_dates_and_energy"),
        ("core", "0003_bills_from"),
        ("rating", "0001_initial"),
        ("books", "0001_initial"),
        ("tariffs", "0005_site_billing"),
    ]

    operations = [
        migrations.CreateModel(
            name="EarlierBillsFrom",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bills_from", models.DateField(null=True)),
                ("changed_at", models.DateTimeField()),
                ("snapshot", models.BigIntegerField(help_text="The latest when it changed.")),
            ],
        ),
        migrations.RemoveField(
            model_name="monthfigure",
            name="closed_month",
        ),
        migrations.AddField(
            model_name="closedmonth",
            name="billed",
            field=models.DecimalField(
                decimal_places=2,
                default=0,
                help_text="Before tax, when it was closed, for `verify`.",
                max_digits=24,
            ),
        ),
        migrations.AddField(
            model_name="closedmonth",
            name="opening",
            field=models.OneToOneField(
                help_text="What was unbilled when it began. Only the first month to be closed has one.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="opened_month",
                to="books.valuation",
            ),
        ),
        migrations.CreateModel(
            name="DayTotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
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
                ("plan", models.TextField()),
                ("charge", models.TextField()),
                ("correction", models.BooleanField()),
                ("estimated", models.BooleanField()),
                ("debit", models.DecimalField(decimal_places=2, max_digits=24)),
                ("credit", models.DecimalField(decimal_places=2, max_digits=24)),
                ("kwh", models.DecimalField(decimal_places=12, max_digits=36)),
                ("supplied_kwh", models.DecimalField(decimal_places=12, max_digits=36)),
                ("first_document", models.BigIntegerField()),
                ("last_document", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=(
                            "day",
                            "month",
                            "account",
                            "plan",
                            "charge",
                            "correction",
                            "estimated",
                        ),
                        name="one_total_each",
                    )
                ],
            },
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="daytotal",
            trigger=pgtrigger.compiler.Trigger(
                name="never_deleted",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'pgtrigger: Cannot delete rows from % table', TG_TABLE_NAME;",
                    hash="e9985c1cc0ca2c53d20e9a23dd9349156832f63e",
                    operation="DELETE",
                    pgid="pgtrigger_never_deleted_64309",
                    table="books_daytotal",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="daytotal",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="d0d853cd6daaa49d5798045fcf829237b3c86ade",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_02b33",
                    table="books_daytotal",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.AddField(
            model_name="earlierbillsfrom",
            name="site",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tariffs.site",
            ),
        ),
        migrations.DeleteModel(
            name="MonthFigure",
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="earlierbillsfrom",
            trigger=pgtrigger.compiler.Trigger(
                name="append_only",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="\n            IF TG_OP = 'DELETE' AND (false) THEN RETURN OLD; END IF;\n            RAISE EXCEPTION 'Cannot % a row of %: it is append-only', TG_OP, TG_TABLE_NAME;\n        ",
                    hash="bd32c7d655cc4a7538bcd34a5c225a45349976ef",
                    operation="UPDATE OR DELETE",
                    pgid="pgtrigger_append_only_defff",
                    table="books_earlierbillsfrom",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="earlierbillsfrom",
            trigger=pgtrigger.compiler.Trigger(
                name="no_truncate",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="RAISE EXCEPTION 'Cannot truncate %', TG_TABLE_NAME;",
                    hash="ef85edf9f5996e9e92b84a2979f5c84cd16592d3",
                    level="STATEMENT",
                    operation="TRUNCATE",
                    pgid="pgtrigger_no_truncate_fc267",
                    table="books_earlierbillsfrom",
                    when="BEFORE",
                ),
            ),
        ),
        migrations.RunSQL(
            [
                "DROP VIEW books_entry",
                CODE,
                JOURNAL,
                ADD_UP.format(which="true"),
                POSTING,
                BILLS_FROM,
            ]
        ),
    ]
