from django.apps import AppConfig


class BooksConfig(AppConfig):
    name = "billing.invoices.books"
    label = "books"
