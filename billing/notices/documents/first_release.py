"""Notices and retractions as release 1.0.0 worded them. It stored no words, so these must stay."""

from django.conf import settings

from billing.notices.models import Notice, NoticeError
from larkspur.core import clock
from larkspur.core.documents import content
from larkspur.core.documents.content import Content
from larkspur.core.engine.halfhours import HALF_HOUR
from larkspur.core.web.formats import day, instant, kw, time_of_day


def notice_content(notice: Notice) -> Content:
    sent_at = notice.sent_at or notice.mail_accepted_at
    assert sent_at
    sent_on, customer = sent_at.astimezone(clock.zone()).date(), notice.customer
    effective_on = notice.effective_on or settings.TERMS.notice_takes_effect(sent_on)
    change = (
        f"On {day(effective_on)}, your supply at site {notice.site} moves from the plan "
        f"{notice.plan} to the plan {notice.moves_to}."
    )
    rest = [
        f"{notice.plan} is for sites whose demand stays at or below {kw(notice.threshold_kw)}. "
        f"Yours reached {kw(notice.peak_kw)} in the half-hour from {instant(notice.peak_at)}.",
        "Demand is the power that all of your meters drew together over a half-hour at peak "
        "times, weighted by your plan's multiplier for that time.",
        f"You need do nothing. If you think that this is wrong, tell us and quote “{notice}”.",
    ]
    basis = [
        ("Highest demand", kw(notice.peak_kw)),
        ("Half-hour", f"{instant(notice.peak_at)} to {time_of_day(notice.peak_at + HALF_HOUR)}"),
        (f"Limit of {notice.plan}", kw(notice.threshold_kw)),
        ("Days looked at", f"{day(notice.first_day)} to {day(notice.last_day)}"),
        ("Our record", f"Revision {notice.revision} of that day, at snapshot {notice.snapshot}"),
    ]
    return Content(
        "Notice of a change of plan",
        [
            content.note(change),
            *map(content.text, rest),
            content.heading("What this rests on"),
            content.facts(basis),
        ],
        to=[notice.addressee or f"{customer.name}\n{customer.address}".strip()],
        reference=[str(notice), f"Site {notice.site}", day(sent_on)],
    )


def retraction_content(error: NoticeError) -> Content:
    notice = error.notice
    assert notice.sent_at
    outcome = (
        f"We retract our notice of {day(notice.sent_at.astimezone(clock.zone()).date())}, which "
        f"said that site {notice.site} would move from the plan {notice.plan} to the plan "
        f"{notice.moves_to}."
    )
    mended = (
        f"The change took effect on {day(notice.effective_on)}, and we have undone it from that "
        "day. We will review the charges since then, and replace any invoice that they alter."
        if error.took_effect
        else f"The change that was due on {day(notice.effective_on)} will not happen."
    )
    apology = "You need do nothing. We are sorry for our mistake."
    return Content(
        "Retraction of our notice",
        [content.note(outcome), content.text(mended), content.text(apology)],
        to=[error.addressee],
        reference=[str(notice), f"Site {notice.site}", day(error.entered_on)],
    )
