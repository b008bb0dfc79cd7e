"""Times `summarize` against ckwrap and at the paper's scale, and measures what each level does."""

import argparse
import json
import multiprocessing
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import ckwrap
import numpy as np
from _meter_data import PAPERS_READINGS, channels, eco, show, swiss
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from leeway.cli.output import progress
from leeway.sharing import automatic_k, level_k, measures, summarize
from leeway.sharing.crowd import Crowd
from leeway.sharing.detectors.findings import FOLDS, balanced_accuracy, detect, forward_filled
from leeway.sharing.detectors.learned import clock_features, load_features
from leeway.sharing.detectors.thresholds import switch_ons
from leeway.sharing.levels import LEVELS, clusters
from leeway.sharing.readings import Floats
from leeway.sharing.sweep.report import percent
from leeway.sharing.sweep.trials import simulate
from leeway.sharing.transforms import Summarize, parse

PLUGS = ("dish_washer_w", "kettle_w", "television_w")
ON_KWH = 0.03 / 4  # a plug that averages 30 W over a quarter of an hour is in use


def against_ckwrap(epochs: Floats, k: int) -> dict:
    """The best of three runs of each, in turns. ckwrap is spared finding the distinct values."""
    ks = [min(k, len(set(epoch))) for epoch in epochs.tolist()]
    summarize(epochs[:1], k)
    ours, cpu, theirs = [], [], []
    for _ in range(3):
        start, cpu_start = time.perf_counter(), time.process_time()
        result = summarize(epochs, k)
        ours.append(time.perf_counter() - start)
        cpu.append(time.process_time() - cpu_start)
        start = time.perf_counter()
        fits = [ckwrap.ckmeans(epoch, most) for epoch, most in zip(epochs, ks, strict=True)]
        theirs.append(time.perf_counter() - start)
    expected = np.array([fit.centers[fit.labels] for fit in fits])
    errors = [((each - epochs) ** 2).sum(axis=1) for each in (result, expected)]
    return {
        "epochs": f"{len(epochs):,} × {epochs.shape[1]}, k = {k}",
        "ckwrap_us": min(theirs) / len(epochs) * 1e6,
        "leeway_us": min(ours) / len(epochs) * 1e6,
        "times_faster": min(theirs) / min(ours),
        "per_core": min(theirs) / min(cpu),
        "same_error": bool(np.allclose(*errors, rtol=1e-9, atol=1e-12)),
    }


def at_scale(readings: int) -> dict:
    """The paper's days of 48 half hours, filled with Swiss ones. Runs in a process of its own."""
    days = swiss().reshape(-1, 48, 2).sum(axis=2).round(3)
    epochs = days[np.arange(readings // 48) % len(days)]
    start = time.perf_counter()
    summarize(epochs, 10, out=epochs, progress=progress)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    return {"readings": epochs.size, "seconds": time.perf_counter() - start, "megabytes": peak}


def effects(raw: Floats, k: object) -> list[float]:
    shared = summarize(raw, k)
    figures = [measures.entropy(shared), measures.diversity(shared)]
    figures += [measures.local_error(raw, shared), measures.global_error(raw, shared)]
    return [measures.average(each) for each in figures]


def levels(raw: Floats) -> list[dict]:
    rows = []
    for level in LEVELS:
        bits, changes, local, overall = effects(raw, level_k(raw, level))
        errors = {"local error": percent(local), "error of the sum": percent(overall)}
        figures = {"entropy": round(bits, 2), "diversity": round(changes, 2), **errors}
        rows.append({"level": level, "k": clusters(level, 96), **figures})
    return rows


def like_the_paper(homes: Floats) -> list[dict]:
    """Half hours, as in the paper, at its 80% and 90% and with k chosen automatically."""
    days = homes.reshape(len(homes), -1, 48, 2).sum(axis=3).round(3)
    rows = []
    for name, raw in {"day": days, "week": days.reshape(len(days), -1, 336)}.items():
        size, automatic = raw.shape[2], automatic_k(raw)
        before, counts = effects(raw, size), np.bincount(automatic.ravel())
        usual = f"k = {counts.argmax()} in {counts.max() / counts.sum():.0%}, to {len(counts) - 1}"
        for alpha, k in {"80%": round(size / 5), "90%": round(size / 10), usual: automatic}.items():
            bits, changes, local, overall = effects(raw, k)
            shares = {
                "entropy lost": 1 - bits / before[0],
                "diversity lost": 1 - changes / before[1],
            }
            shares |= {"local": local, "global": overall, "global lower by": 1 - overall / local}
            cells = {key: percent(share) for key, share in shares.items()}
            rows.append({"epoch": name, "summarization": alpha, **cells})
    return rows


def forest(seen: Floats, occupancy: Floats) -> float:
    """Presence as a random forest reads it, with the same features and held-out days."""
    known, per_day = ~np.isnan(seen.ravel()), seen.shape[1]
    features = np.hstack(
        [clock_features(seen.size, per_day), load_features(forward_filled(seen), per_day)]
    )
    days = np.unique(np.flatnonzero(known) // per_day, return_inverse=True)[1]
    model = RandomForestClassifier(
        40, min_samples_leaf=10, class_weight="balanced", max_samples=0.5, random_state=0
    )
    truth = occupancy.ravel()[known] > 0.5
    guess = cross_val_predict(model, features[known], truth, cv=PredefinedSplit(days % FOLDS))
    return balanced_accuracy(truth, guess)


def detectors() -> list[dict]:
    """Against the ECO home's occupancy, its plug meters, and the peaks of its raw readings."""
    summer, june = eco(), channels("eco_june.csv.gz", 15)
    plugged = Crowd.of([june[name] for name in ("mains_w", *PLUGS)])
    truths, signatures = {}, {}
    for name, plug in zip(PLUGS, plugged.values[1:], strict=True):
        in_use = forward_filled(plug) > ON_KWH
        started = np.diff(in_use * 1, prepend=1) > 0
        rises = np.diff(forward_filled(plug), prepend=0)[started]
        signatures[f"{name} starts"] = np.quantile(rises, [0.1, 0.9])
        truths |= {f"{name} starts": started, f"{name} in use": in_use}
    truths = {name: flags.reshape(-1, 96) + 0 * plugged.values[0] for name, flags in truths.items()}

    table: dict[tuple[str, str], dict[str, str]] = {}
    for setting in [*map(Summarize, LEVELS), parse("mask scale=1")]:
        seen = simulate(summer, 0, setting, (0, 0))[0]
        observed = {"presence": summer.occupancy[0]}
        presence, _, peaks = detect(summer.values[0], seen, observed)
        presence.scores["forest"] = forest(seen, observed["presence"])
        guessed = detect(summer.values[0], seen)[0]
        seen = simulate(plugged, 0, setting, (0, 0))[0]
        plugs = detect(plugged.values[0], seen, truths)[3:]
        known = ~np.isnan(seen.ravel())
        for found in plugs[::2]:
            guess = switch_ons(forward_filled(seen), *signatures[found.what])
            truth = truths[found.what].ravel() > 0.5
            found.scores["threshold"] = balanced_accuracy(truth[known], guess[known])
        cells = {
            (found.what.replace("_w ", " "), detector): (score, found.clock)
            for found in (presence, peaks, *plugs)
            for detector, score in found.scores.items()
            if detector != "clock"
        } | {("presence, as the raw readings show it", "strongest"): (guessed.score, guessed.clock)}
        for key, (score, clock) in cells.items():
            column = f"level {setting.level}" if setting.name == "summarize" else "Laplace 1 kW"
            table.setdefault(key, {"clock": f"{clock:.0%}"})[column] = f"{score:.0%}"
    return [{"truth": truth, "detector": name, **row} for (truth, name), row in table.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a fifth of the homes")
    parser.add_argument("--speed", action="store_true", help="the timings only")
    options = parser.parse_args()
    homes = np.ascontiguousarray(swiss()[:: 5 if options.quick else 1])

    days, weeks = races = [
        against_ckwrap(homes.reshape(-1, size), k) for size, k in ((96, 10), (672, 26))
    ]
    show("Against ckwrap, in microseconds per epoch", races)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        large = pool.submit(at_scale, PAPERS_READINGS // (10 if options.quick else 1)).result()
    show("In place, with k = 10", [large])
    if not options.speed:
        show("The levels on the Swiss homes", levels(homes))
        show("The paper's measures on the Swiss homes", like_the_paper(homes))
        show("Balanced accuracy on the ECO home", detectors())
    summary = {
        "times_ckwrap_days": round(days["times_faster"], 1),
        "times_ckwrap_weeks": round(weeks["times_faster"], 1),
        "same_error": days["same_error"] and weeks["same_error"],
    }
    print(json.dumps(summary | {name: round(value, 1) for name, value in large.items()}))


if __name__ == "__main__":
    main()
