import pytest

from larkspur.runtime import variables
from larkspur.runtime.errors import CannotRun


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("LARKSPUR_BILL_DAY", "28", "29"),
        ("LARKSPUR_ELIGIBILITY_DAY", "1", "0"),
        ("LARKSPUR_NOTICE_DAYS", "30", "-14"),
        ("LARKSPUR_BACK_BILLING_MONTHS", "9", ""),
        ("LARKSPUR_VARIANCE_ALARM", "0.005", "1%"),
        ("LARKSPUR_MARKET_RUNS", "Preliminary=4d, Final=15th", "4d, 15th"),
        ("LARKSPUR_MARKET_TIME", "+10:00", "AEST"),
        ("LARKSPUR_CURRENCY", "GBP", "pounds"),
        ("LARKSPUR_LOG_LEVEL", "info", "loud"),
        ("REDIS_URL", "redis://127.0.0.1", "127.0.0.1"),
        ("EMAIL_URL", "smtps://mail.example", "mail.example:465"),
        ("LARKSPUR_CA_FILE", "", "authority.pem"),
        ("LARKSPUR_CA_FILE", "", "/nowhere/authority.pem"),
        ("LARKSPUR_CA_FILE", "", __file__),
    ],
)
def test_a_mistyped_variable_is_named(name, right, wrong):
    variables.check({name: right})

    with pytest.raises(CannotRun, match=f"^{name} must "):
        variables.check({name: wrong})


def test_the_markets_runs_and_its_window_day_exclude_each_other():
    with pytest.raises(CannotRun, match=r"^Set only one of"):
        variables.check({"LARKSPUR_MARKET_RUNS": "Final=20w", "LARKSPUR_MARKET_WINDOW_DAY": "15"})
