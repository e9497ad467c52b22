from billing.invoices.comparisons import operations
from larkspur.core.jobs import JobKind

COMPARE = JobKind(
    "comparisons.compare",
    "Run plan comparison {comparison}",
    operations.begin,
    operations.run,
    operations.finish,
)
