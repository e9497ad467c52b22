"""The words that Larkspur uses. They give the help on pages, the glossary page and its doc."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Term:
    """`spelt` is a regular expression for the words that get this help, if not the name itself."""

    name: str
    meaning: str
    spelt: str = ""

    @property
    def pattern(self) -> str:
        return self.spelt or f"{self.name}s?"


GLOSSARY = {
    "Tariffs and contracts": [
        Term(
            "Assertion",
            "One numbered change to calendars, plans or contracts, with its author and reason. "
            "Nothing is overwritten.",
        ),
        Term(
            "Horizon",
            "A point in the history of assertions. Horizon 5 means the calendars, plans and "
            "contracts as they were known after assertion 5.",
            "(?:knowledge )?horizons?",
        ),
        Term(
            "Rate class",
            "The time-of-use period of a half-hour: off-peak, shoulder, peak or critical peak.",
            "rate class(?:es)?",
        ),
        Term("Flex day", "A day on which the calendar makes some hours critical peak."),
        Term("Multiplier", "How much a rate class weighs in demand. It never changes kWh."),
        Term("Meter point", "One channel of a site's meter, which measures import or export."),
        Term("Node", "The place in the network at which the market counts a site's energy."),
    ],
    "Reads": [
        Term(
            "Delivery",
            "One file or batch of reads from a source, kept byte for byte.",
            "deliver(?:y|ies)",
        ),
        Term(
            "Allowed lateness",
            "How long after the end of a day a source's reads for it still count as on time.",
        ),
        Term(
            "Parked",
            "Kept, but not yet counted: the read came too late to change a closed day without "
            "a manifest.",
        ),
        Term("Unmatched", "Kept, but not yet counted: no site has that meter point on that day."),
        Term(
            "Finding",
            "What validation raises when reads look wrong. It warns, or holds them back from "
            "estimates, notices and invoices until it is accepted or resolved.",
        ),
        Term(
            "Outranked",
            "Kept, but not counted: a better or later read is stored for that time, "
            "or the value was withdrawn.",
        ),
        Term("Substitute", "A value that replaces a faulty read. It is not a measurement."),
        Term("Sign-off", "The metering agent's word that a late delivery is right."),
        Term(
            "Estimate",
            "A substitute for a missing read. An actual read replaces it.",
            "estimate[sd]?",
        ),
    ],
    "Figures": [
        Term("Site-day", "One site's figures for one day: its kWh by rate class, and its peak."),
        Term(
            "Rating",
            "Giving each half-hour its rate class and multiplier, and adding up the site-day.",
            "rating",
        ),
        Term(
            "Coincident peak",
            "A site's highest half-hour of demand in peak hours, in kW, over all its meter points.",
        ),
        Term(
            "Close",
            "Closing a day estimates what is missing and fixes the tariff that it was rated "
            "under. Only closed days are billed.",
            "closed (?:site-)?days?|the close",
        ),
        Term("Revision", "One version of a figure. A later one replaces it, and both are kept."),
        Term("Snapshot", "All site-days as they stood at one moment. It reads the same for ever."),
    ],
    "Corrections": [
        Term(
            "Manifest",
            "A request to change closed days. It shows what it would cost, and changes nothing "
            "until it is signed.",
        ),
        Term("Reproduce", "Add late reads to closed days, under the tariff that each day had."),
        Term(
            "Restate",
            "Rate closed days again under other calendars, plans or contracts. Two people sign.",
            "restate(?:d|ments?)?",
        ),
        Term(
            "Boundary",
            "A mark on a day that someone outside relies on: an invoice, a settled market "
            "position or a notice.",
            "boundary|boundaries",
        ),
        Term("Stale", "Something that a preview rested on has changed, so it needs a new one."),
        Term(
            "Standing authorisation",
            "Signatures given in advance, under which routine corrections publish by themselves.",
        ),
        Term(
            "Billing period", "The one, two or three months that one of a site's invoices covers."
        ),
        Term("Adjustment", "A fee or a credit that a person enters. It goes on the next invoice."),
        Term("Statement", "One cover and one email for a customer's invoices from one bill run."),
        Term(
            "Parallel run",
            "Another system's invoices beside what Larkspur would bill for the same days. "
            "Nothing is issued.",
        ),
        Term(
            "Unbilled revenue",
            "The price, before tax, of what customers have used and not yet been invoiced for.",
            "unbilled revenue",
        ),
        Term(
            "Rebill",
            "A credit note that cancels an invoice, and a new invoice in its place.",
            "rebill(?:s|ed)?",
        ),
    ],
    "Market and notices": [
        Term("Position", "The net kWh of a node's sites on one day, as submitted to the market."),
        Term(
            "Market run",
            "One of the times that the market settles a day. It takes the position at its cut-off.",
        ),
        Term(
            "Unreconciled line",
            "A change to a position after the market stopped taking revisions. It stays on record.",
            "unreconciled(?: lines?)?",
        ),
        Term("Eligibility run", "The monthly check of each site's peak against its threshold."),
        Term(
            "Notice",
            "A letter or email that tells a customer that their peak moves them to another plan.",
        ),
        Term("Retraction", "The signed withdrawal of a notice that should not have been sent."),
    ],
}


def as_markdown() -> str:
    """Return the text of docs/glossary.md."""
    lines = [
        "# Glossary",
        "",
        "Pages give this help beside each term, and all of it at `/glossary/`.",
    ]
    for subject, terms in GLOSSARY.items():
        lines += ["", f"## {subject}", "", "| Term | Means |", "|---|---|"]
        lines += [f"| {term.name} | {term.meaning} |" for term in terms]
    return "\n".join(lines)


if __name__ == "__main__":
    print(as_markdown())
