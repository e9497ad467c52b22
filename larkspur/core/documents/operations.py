"""Changing what documents say of the retailer. Those that are issued stay as they are."""

from datetime import timedelta
from io import BytesIO
from typing import IO, Any

from django.db import transaction
from PIL import Image, ImageOps

from larkspur.core import activity, clock
from larkspur.core.documents import content, second_layout
from larkspur.core.documents.content import Content
from larkspur.core.documents.letterhead import Letterhead
from larkspur.core.documents.models import Logo, Retailer
from larkspur.core.engine.wording import listed, written_day
from larkspur.core.models import User
from larkspur.core.refusals import Refusal
from larkspur.core.roles import Role, require_role

MAY_EDIT = (Role.ADMIN, Role.BILLING_LEAD)
LARGEST_LOGO_BYTES, MOST_LOGO_PIXELS = 5 * 2**20, 25_000_000
# This is 300 dots to the inch, at the size at which a logo is printed.
_PRINTED_PIXELS = (720, 192)


class BadLogo(Refusal):
    code = "bad_logo"
    message = "A logo is a PNG or JPEG picture of at most 5 MB and 25 million pixels."
    field = "logo"


@transaction.atomic
def set_retailer(
    *, logo: IO[bytes] | None = None, remove_logo: bool = False, by: User | None, **details: Any
) -> Retailer:
    """Change these fields of `Retailer`, for the documents that are issued from now on."""
    require_role(by, *MAY_EDIT)
    retailer = Retailer.objects.select_for_update().first() or Retailer.from_settings()
    if logo or remove_logo:
        details["logo"] = Logo.objects.create(png=printable(logo)) if logo else None
    changed = [name for name, value in details.items() if getattr(retailer, name) != value]
    for name in changed:
        setattr(retailer, name, details[name])
    retailer.save()
    if changed:
        what = listed([name.replace("_", " ") for name in changed], limit=len(changed))
        activity.log("retailer.changed", f"changed the retailer's {what}", by=by, subject=retailer)
    return retailer


def printable(file: IO[bytes]) -> bytes:
    """Return a picture as a PNG that is no larger than it is printed."""
    file.seek(0)
    sent = file.read(LARGEST_LOGO_BYTES + 1)
    try:
        picture = Image.open(BytesIO(sent), formats=["PNG", "JPEG"])
        if len(sent) > LARGEST_LOGO_BYTES or picture.width * picture.height > MOST_LOGO_PIXELS:
            raise BadLogo
        small = ImageOps.exif_transpose(picture).convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise BadLogo from error
    small.thumbnail(_PRINTED_PIXELS)
    small.save(png := BytesIO(), "PNG")
    return png.getvalue()


def specimen(*, logo: IO[bytes] | None = None, remove_logo: bool = False, **details: Any) -> bytes:
    """Return a made-up invoice under these details, which are not saved."""
    retailer = Retailer.current()
    vars(retailer).update(details)
    kept = None if remove_logo or not retailer.logo else bytes(retailer.logo.png)
    due = written_day(clock.today() + timedelta(retailer.payment_days))
    amount = f"123.45 {clock.currency()}"
    facts = [("Supply address", "1 Sample Street"), ("Meter", "0000000000"), ("Plan", "Sample")]
    parts = [
        content.amount("Amount due", amount, f"by {due}\n{retailer.tax_name} included", facts),
        content.how_to_pay("SAMPLE-1"),
        content.contacts(),
        content.small("The charges and the usage start on page 2. Any message follows them."),
        content.message(),
    ]
    drawn = Content("Specimen: not an invoice", parts, to=["A customer", "1 Sample Street"])
    return second_layout.draw(drawn, Letterhead.of(retailer), printable(logo) if logo else kept)
