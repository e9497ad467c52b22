"""The books: the journal, unbilled revenue, accounting months and the revenue report."""
