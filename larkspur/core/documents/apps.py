from django.apps import AppConfig


class DocumentsConfig(AppConfig):
    name = "larkspur.core.documents"
    label = "documents"
