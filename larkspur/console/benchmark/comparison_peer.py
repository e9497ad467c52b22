"""Prices sites' years under URDB rates in NREL-PySAM. It imports nothing of Larkspur's.

Run as `python comparison_peer.py FOLDER PROCESSES`. The folder has `rates.json`, and `reads.npy`
with each site's Wh by half-hour. It prints the seconds taken and each site's total under each rate.
"""

import json
import sys
import time
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from typing import Any

import numpy as np

_NO_LIMIT = 1e38
_ALL_IN_PERIOD_1 = [[1] * 24] * 12


def _inputs(rate: dict[str, Any]) -> dict[str, Any]:
    """Return a rate as SAM takes it, which counts periods and tiers from 1 and months from 0."""

    def tiers(structure: list[list[dict[str, float]]]) -> list[list[float]]:
        return [
            [period, number, tier.get("max", _NO_LIMIT), tier["rate"]]
            for period, some in enumerate(structure, 1)
            for number, tier in enumerate(some, 1)
        ]

    def schedule(name: str) -> list[list[int]]:
        return (np.array(rate[name]) + 1).tolist() if name in rate else _ALL_IN_PERIOD_1

    free = [[{"rate": 0.0}]]
    flat = tiers(rate.get("flatdemandstructure", free))
    return {
        "ur_monthly_fixed_charge": rate["fixedchargefirstmeter"],
        "ur_monthly_min_charge": rate.get("mincharge", 0),
        "ur_ec_sched_weekday": schedule("energyweekdayschedule"),
        "ur_ec_sched_weekend": schedule("energyweekendschedule"),
        "ur_ec_tou_mat": [[*row[:3], 0, row[3], 0] for row in tiers(rate["energyratestructure"])],
        "ur_dc_enable": int("flatdemandstructure" in rate or "demandratestructure" in rate),
        "ur_dc_sched_weekday": schedule("demandweekdayschedule"),
        "ur_dc_sched_weekend": schedule("demandweekendschedule"),
        "ur_dc_tou_mat": tiers(rate.get("demandratestructure", free)),
        "ur_dc_flat_mat": [[month, *row[1:]] for month in range(12) for row in flat],
    }


def _price(folder: Path, sites: range) -> list[list[float]]:
    """One model serves throughout, and takes each site's load once, which is SAM at its fastest."""
    from PySAM import Utilityrate5

    rates = [_inputs(rate) for rate in json.loads((folder / "rates.json").read_text())]
    wh, model = np.load(folder / "reads.npy", mmap_mode="r"), Utilityrate5.new()
    model.Lifetime.assign(
        {"analysis_period": 1, "inflation_rate": 0, "system_use_lifetime_output": 0}
    )
    model.SystemOutput.assign({"gen": [0.0] * wh.shape[1], "degradation": [0]})
    model.ElectricityRates.assign({"ur_metering_option": 0, "rate_escalation": [0]})
    totals: list[list[float]] = []
    for site in sites:
        model.Load.load = (wh[site] / 500).tolist()
        totals.append([])
        for rate in rates:
            model.ElectricityRates.assign(rate)
            model.execute(0)
            totals[-1].append(model.Outputs.utility_bill_wo_sys_year1)
    return totals


def main(folder: Path, processes: int) -> None:
    count = len(np.load(folder / "reads.npy", mmap_mode="r"))
    shares = [range(count * n // processes, count * (n + 1) // processes) for n in range(processes)]
    with Pool(processes) as pool:
        pool.map(partial(_price, folder), [range(1)] * processes)  # This warms them up.
        began = time.perf_counter()
        totals = [row for share in pool.map(partial(_price, folder), shares) for row in share]
        print(json.dumps({"seconds": time.perf_counter() - began, "totals": totals}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
