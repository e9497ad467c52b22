from tempfile import TemporaryFile

from django.http import FileResponse

from billing.metering import files
from billing.metering.models import Delivery
from larkspur.core.web.downloads import download


def kept_file(delivery: Delivery) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    file.writelines(files.content(delivery))
    file.seek(0)
    return download(file, delivery.file_name or f"delivery-{delivery.pk}")
