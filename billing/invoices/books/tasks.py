"""The job that values unbilled revenue."""

from collections.abc import Iterator

from billing.invoices.books import operations
from billing.invoices.books.models import UnbilledAmount, Valuation
from billing.invoices.books.queries import unbilled
from billing.rating.store.sites import all_sites, site_batches
from larkspur.core.engine.columns import ints
from larkspur.core.jobs import Batch, JobKind
from larkspur.core.models import Job


def _begin(job: Job) -> Iterator[Batch]:
    return site_batches(all_sites(), unbilled.USUAL_DAYS)


def _value(job: Job, site_ids: list[int]) -> None:
    valuation = Valuation.objects.get(pk=job.args["valuation"])
    amounts = unbilled.amounts(ints(site_ids), valuation.day, valuation.snapshot)
    for amount in amounts:
        amount.valuation = valuation
    UnbilledAmount.objects.bulk_create(amounts)


def _add_up(job: Job) -> None:
    valuation = Valuation.objects.get(pk=job.args["valuation"])
    operations.add_up(valuation, valuation.amounts.iterator()).save()


VALUE = JobKind("books.value", "Value unbilled revenue at {day}", _begin, _value, _add_up)
