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
        ("LARKSPUR_CURRENCY", "GBP", "pounds"),
        ("LARKSPUR_LOG_LEVEL", "info", "loud"),
        ("REDIS_URL", "redis://127.0.0.1", "127.0.0.1"),
    ],
)
def test_a_mistyped_variable_is_named(name, right, wrong):
    variables.check({name: right})

    with pytest.raises(CannotRun, match=f"^{name} must "):
        variables.check({name: wrong})
