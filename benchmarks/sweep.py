"""Times the sweep against a plain loop and at scale, checks Dask, and redoes the papers' tables."""

import argparse
import json
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
from _meter_data import PAPERS_READINGS, channels, eco, show, swiss
from distributed import LocalCluster

from leeway.cli.output import progress
from leeway.sharing import measures
from leeway.sharing.crowd import Crowd
from leeway.sharing.detectors.findings import forward_filled, reveals
from leeway.sharing.detectors.thresholds import calibrated_detectors, peaks, switch_ons
from leeway.sharing.readings import Floats
from leeway.sharing.slots import as_seen
from leeway.sharing.sweep import Constraint, expand, sweep, universal
from leeway.sharing.sweep.grid import default_grid
from leeway.sharing.sweep.mix import deal, mixed
from leeway.sharing.sweep.report import readable
from leeway.sharing.sweep.results import GLOBAL, LOCAL, Results
from leeway.sharing.sweep.selection import least_revealing
from leeway.sharing.transforms import Mask

MASKS = "mask noise=laplace,gaussian,uniform scale=0.002..20/{}"
OTHERS = ["summarize level=1,2,3,4,5", "aggregate minutes=30,60,240,480,1440"]


def plain_loop(raw: Floats, masks: list[Mask]) -> Floats:
    """For each mask: draw noise, then the mean, spread and entropy of local and global errors."""
    random, rows = np.random.default_rng(1), []
    draw = {
        "laplace": lambda scale: random.laplace(0, scale, raw.shape),
        "gaussian": lambda scale: random.normal(0, scale, raw.shape),
        "uniform": lambda scale: random.uniform(-scale, scale, raw.shape),
    }
    used, sums = raw != 0, np.abs(raw.sum(axis=0))
    sizes, edges = np.abs(raw[used]), np.r_[-0.5, measures.Spread.STEPS, 1e13]
    for mask in masks:
        noise = draw[mask.noise](mask.scale / 4)  # kW, for a quarter of an hour
        for errors in (np.abs(noise[used]) / sizes, np.abs(noise.sum(axis=0)) / sums):
            shares = np.histogram(errors, edges / 1000)[0] / errors.size
            bits = np.sum(shares * np.log2(np.diff(edges) / np.maximum(shares, 1e-30)))
            rows.append([errors.mean(), errors.std(), bits, errors.std() / np.sqrt(errors.size)])
    return np.reshape(rows, (len(masks), 2, 4))


def against_plain_loop(crowd: Crowd) -> dict:
    """Each on one core, with one repeat and no detectors."""
    masks, ours = expand([MASKS.format(200)]), []
    for _ in range(2):
        start = time.perf_counter()
        figures = sweep(crowd, masks, repeats=1, detectors=False, jobs=1).figures
        ours.append(time.perf_counter() - start)
    start = time.perf_counter()
    plain = plain_loop(crowd.values, masks)
    seconds = time.perf_counter() - start
    swept = np.array([[figures[name] for name in names] for names in (LOCAL, GLOBAL)])
    gaps = np.abs(swept.transpose(2, 0, 1) - plain[..., :3])
    return {
        "settings": len(masks),
        "readings": crowd.size,
        "plain_s": seconds,
        "sweep_s": min(ours),
        "times_plain_loop": seconds / min(ours),
        "worst_mean_in_standard_errors": float((gaps[..., 0] / plain[..., 3] / 2**0.5).max()),
        "worst_sd_percent": float(100 * (gaps[..., 1] / plain[..., 1]).max()),
        "worst_entropy_bits": float(gaps[..., 2].max()),
    }


def at_scale(crowd: Crowd, quick: bool = False) -> tuple[dict, Results]:
    """20,000 settings with detectors and a checkpoint. Memory is that of all processes together."""
    peak, finished = [0], threading.Event()

    def watch() -> None:
        while not finished.wait(0.2):
            with suppress(psutil.Error):
                processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
                peak.append(sum(process.memory_info().rss for process in processes))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    settings, repeats = expand([MASKS.format(6664), *OTHERS]), 2 if quick else 10
    with tempfile.TemporaryDirectory() as folder:
        options = {"jobs": 2, "checkpoint": Path(folder), "progress": progress}
        results = sweep(crowd, settings, repeats=repeats, detectors=not quick, **options)
    finished.set()
    row = {"settings": len(settings), "repeats": repeats, "readings": crowd.size}
    return row | {"seconds": time.perf_counter() - start, "megabytes": max(peak) / 1e6}, results


def dask_identical(crowd: Crowd) -> bool:
    settings = expand([MASKS.format(2), "summarize level=3", "private", "aggregate", "coarsen"])
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, scheduler_kwargs={"dashboard": False}, **loopback
    ) as cluster:
        remote = sweep(crowd, settings, repeats=2, scheduler=cluster.scheduler_address)
    local = sweep(crowd, settings, repeats=2, jobs=2)
    return all(
        np.array_equal(values, remote.figures[name], equal_nan=True)
        for name, values in local.figures.items()
        if name != "seconds"
    )


def hide_presence(quick: bool) -> dict:
    """On the ECO home: the setting that keeps each day's total within 1% and shows least."""
    home = eco()
    results = sweep(home, expand(default_grid(home, 2 if quick else 200)), repeats=1, jobs=1)
    bill = Constraint.parse("daily_error<=1%")
    best = results.settings[least_revealing(results, [bill], ["presence"])]
    allowed = [row for row, met in zip(results.rows(), bill.met(results), strict=True) if met]
    closest = sorted(allowed, key=lambda row: row["presence"])[:6]
    columns = ["setting", "daily_error", "compression", "presence"]
    show("The ECO home, with daily totals kept", [readable(row, columns) for row in closest])
    raw = home.home(0)
    found = reveals(raw, best.simulate(raw, 0), home.observed(0))[0]
    return {"eco_setting": str(best), "eco_presence": found.score, "eco_clock": found.clock}


def like_the_slides(crowd: Crowd, results: Results) -> None:
    """The best utility at the privacy of each of their mechanisms, and a mix of those settings."""
    privacy, utility = results.figures["privacy"], results.figures["utility"]
    places = [np.where(privacy >= q, utility, -1).argmax() for q in (0.01, 0.2, 0.4, 0.6, 0.8)]
    best = universal(results, [Constraint.parse("sum_error<=2%")])
    columns = ["setting", "privacy", "privacy_iqr", "utility", "utility_iqr", "sum_error"]
    rows = [readable(results.row(place), [*columns, "presence"]) for place in [*places, best]]
    mix = mixed(crowd, deal({results.settings[place]: 1 for place in places}, len(crowd)))
    rows.append(readable(mix[-1], [*rows[0]]))
    show("Privacy against utility; then the best with the sum within 2%; then a mix", rows)


def like_the_case_study() -> None:
    """The measures of Pöhls and others, on the UCI home's minutes."""
    raw = channels("uci_household_1min.csv.xz", 1)["mains_kw"]
    deviation, mean, rows = raw.rates.std(), raw.rates.mean(), []
    grid = ["aggregate minutes=10,60,240,480 mean=harmonic", "aggregate minutes=10,480"]
    grid += ["coarsen minutes=10,480 order=kept", "coarsen minutes=10,480"]
    grid += [
        f"mask noise=gaussian scale={deviation:.2f}",
        f"mask noise=uniform scale={mean / 2:.2f}",
    ]
    for setting in expand(grid):
        start = time.perf_counter()
        shared = setting.simulate(raw, 0)
        row = {"setting": str(setting), "ms": round((time.perf_counter() - start) * 1000, 1)}
        both = Crowd.of([raw, as_seen(raw, shared)]).values[:, 1:-1]  # the whole days
        hourly, shares = [forward_filled(each).reshape(-1, 60).mean(axis=1) for each in both], {}
        for hours in (4, 24):
            present = calibrated_detectors(hourly[0], 24, hours)["presence"]
            shares[f"presence {hours} h"] = np.mean(present(hourly[0]) == present(hourly[1]))
        heater = [switch_ons(each.rates, 0.9, 1.2).sum() for each in (raw, shared)]
        tops = [peaks(each.rates).sum() for each in (raw, shared)]
        shares |= {"devices": min(heater) / max(heater), "peaks": min(tops) / max(tops)}
        shares["energy"] = measures.energy_accuracy(raw.values.sum(), shared.values.sum())
        shares["compression"] = measures.compression(len(raw), len(shared))
        rows.append(row | {name: f"{share:.1%}" for name, share in shares.items()})
    show("The case study's measures on the UCI home", rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the homes, fewer repeats")
    quick = parser.parse_args().quick
    crowd = Crowd(np.ascontiguousarray(swiss()[:: 10 if quick else 1]))

    race = against_plain_loop(crowd)
    show("Against a plain NumPy loop", [race])
    usual, results = at_scale(crowd, quick)
    sizes = [usual]
    if not quick:
        sizes.append(at_scale(replace(crowd, values=np.tile(crowd.values, (10, 1, 1))))[0])
    show("At scale, on two cores", sizes)
    like_the_slides(crowd, results)
    like_the_case_study()
    summary = {
        "times_plain_loop": race["times_plain_loop"],
        "figures_agree": race["worst_mean_in_standard_errors"] < 4.5,
        "dask_identical": dask_identical(Crowd(crowd.values[:4, :14])),
        "seconds": usual["seconds"],
        "megabytes": usual["megabytes"],
        **hide_presence(quick),
    }
    if not quick:
        minutes = sizes[1]["seconds"] / 60 * PAPERS_READINGS / sizes[1]["readings"]
        summary |= {"tenfold_seconds": sizes[1]["seconds"], "papers_job_minutes": minutes}
    print(json.dumps({k: round(v, 3) if isinstance(v, float) else v for k, v in summary.items()}))


if __name__ == "__main__":
    main()
