from django.http import FileResponse

from billing.metering.models import Delivery
from billing.metering.store import files
from larkspur.core.web.downloads import download


def kept_file(delivery: Delivery) -> FileResponse:
    return download(files.opened(delivery), delivery.file_name or f"delivery-{delivery.pk}")
