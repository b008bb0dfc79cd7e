"""The report of a sweep: the frontier, the three selections, and what the detectors find."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any

import numpy as np

from ...common.report import Report
from ...common.words import count, listing
from ..crowd import Crowd
from ..detectors import PROBED_HOMES, SUBJECTS
from ..readings import Integers
from .results import Results
from .running import PROBED_SCALES
from .selection import Constraint, least_revealing, universal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Rows = list[dict[str, Any]]
SHOWN = 12  # rows of a table that stands for many settings


def selections(
    results: Results, constraints: Sequence[Constraint], needs: Mapping[str, Constraint], mix: Rows
) -> Rows:
    """The universal choice, the least revealing one for each need, and the mix."""
    unmet = dict.fromkeys(results.row(0)) | {"setting": "no setting meets it"}

    def row(name: str, meets: Sequence[Constraint], place: int | None) -> dict[str, Any]:
        found = unmet if place is None else results.row(place)
        return {"selection": name, **found, "condition": listing([*map(str, meets)])}

    own = row("mix", [], None) | {name: mix[-1][name] for name in ("setting", "sum_error")}
    minimal = (row(name, [it], least_revealing(results, [it])) for name, it in needs.items())
    return [row("universal", constraints, universal(results, constraints)), *minimal, own]


def build_report(crowd: Crowd, results: Results, chosen: Rows, mix: Rows) -> Report:
    report = Report("Privacy against utility")
    report.text(
        f"{count(len(results.settings), 'setting')}, tried on {count(crowd.size, 'reading')} of "
        f"{count(len(crowd), 'home')}. Figures are medians over the repeats. The local error "
        f"leaves out {count(int(np.sum(crowd.values == 0)), 'reading')} of zero."
    )
    everyone, *minimal, _ = chosen
    report.heading("One setting for everyone")
    caption = f"The highest privacy q at which {everyone['condition']}"
    report.table(caption, _shown([everyone], "privacy", "sum_error", *SUBJECTS))
    report.heading("The least that meets a need")
    report.text(" ".join(f"For “{row['selection']}”, {row['condition']}." for row in minimal))
    columns = ("selection", "setting", *SUBJECTS)
    report.table("The least revealing settings", [readable(row, columns) for row in minimal])

    _mix(report, mix)
    _frontier(report, results)
    _detection(report, crowd, results)
    report.heading("Each transform")
    places = np.concatenate([_evenly_spaced(places) for places in _by_transform(results).values()])
    costs = ("local_error", "sum_error", "energy_accuracy", "compression", "seconds")
    rows = _shown(map(results.row, places), "privacy", "utility", *costs, *SUBJECTS)
    report.table(f"Up to {SHOWN} settings of each; --all prints them all", rows)
    return report


def _mix(report: Report, mix: Rows) -> None:
    report.heading("A setting for each person")
    report.text(
        f"With this mix the crowd's sum is off by {percent(mix[-1]['sum_error'])} on average. "
        "Each group has the error of its own sum. Homes that do not share are estimated from the "
        "others."
    )
    rows = _shown(mix, "homes", "sum_error", "sum_error_iqr")
    with report.chart("The error of the sum", rows) as axes:
        bars = [group for group in mix if group["sum_error"] is not None]
        axes.barh([fill(bar["setting"], 24) for bar in bars], [bar["sum_error"] for bar in bars])
        axes.invert_yaxis()
        axes.xaxis.set_major_formatter(lambda value, _: percent(value))


def _frontier(report: Report, results: Results) -> None:
    report.heading("The frontier")
    report.text(
        "Privacy q grows with the errors of single readings, and utility u falls with the errors "
        "of the crowd's sum. Both are relative to the settings of this sweep. A high q does not "
        "mean that presence is hidden: see what the detectors find."
    )
    frontier = results.frontier()
    columns = ("privacy", "privacy_iqr", "utility", "utility_iqr")
    rows = _shown(map(results.row, _evenly_spaced(frontier)), *columns)
    with report.chart("Settings that no other beats in both", rows) as axes:
        privacy, utility = results.figures["privacy"], results.figures["utility"]
        axes.plot(privacy[frontier], utility[frontier], "k", linewidth=0.8, label="frontier")
        _scatter(axes, results, "privacy", "utility")
        axes.set(xlabel="Privacy q", ylabel="Utility u")


def _detection(report: Report, crowd: Crowd, results: Results) -> None:
    report.heading("What the detectors find")
    if np.isnan(results.clock.get("presence", np.nan)):
        report.text("Presence could not be tested on these readings. It may well still show.")
        return
    truth = "the raw readings show" if crowd.occupancy is None else "was observed (for presence)"
    clocks = listing([f"{percent(score)} for {what}" for what, score in results.clock.items()])
    report.text(
        f"Balanced accuracy of the strongest detector against what {truth}, on up to "
        f"{PROBED_HOMES} homes with whole days held out. The clock alone gives {clocks}. For "
        f"masks, the detectors run at up to {PROBED_SCALES} scales, and the rest is interpolated."
    )
    limits = [Constraint("sum_error", True, limit) for limit in (0.005, 0.01, 0.02, 0.05, 0.1, 0.5)]
    best = dict.fromkeys(least_revealing(results, [limit], ["presence"]) for limit in limits)
    rows = _shown((results.row(i) for i in best if i is not None), "sum_error", "presence")
    with report.chart("Presence against the error of the sum", rows) as axes:
        axes.axhline(results.clock["presence"], color="k", linewidth=0.8, label="the clock alone")
        _scatter(axes, results, "sum_error", "presence")
        axes.set_xscale("symlog", linthresh=0.001, linscale=0.4)
        axes.set(xlabel="Error of the crowd's sum", ylabel="Presence read correctly", xlim=-3e-4)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda value, _: percent(value))


def _scatter(axes: "Axes", results: Results, x: str, y: str) -> None:
    for (name, places), marker in zip(_by_transform(results).items(), "o.^sDv" * 9, strict=False):
        shown = _evenly_spaced(places, 300)
        axes.plot(results.figures[x][shown], results.figures[y][shown], marker, ms=4, label=name)
    axes.legend(frameon=False, fontsize="small")


def _by_transform(results: Results) -> dict[str, Integers]:
    names = [setting.name for setting in results.settings]
    return {name: np.flatnonzero(np.array(names) == name) for name in dict.fromkeys(names)}


def _evenly_spaced(places: Integers, most: int = SHOWN) -> Integers:
    return places[np.linspace(0, len(places) - 1, min(most, len(places))).round().astype(int)]


def _shown(rows: Iterable[Mapping[str, Any]], *columns: str) -> Rows:
    return [readable(row, ["setting", *columns]) for row in rows]


def readable(row: Mapping[str, Any], columns: Sequence[str]) -> dict[str, Any]:
    """Some columns of a row, with shares as percentages."""
    return {name: _cell(name, row.get(name)) for name in columns}


def _cell(name: str, value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return f"{value:.3f}" if name.startswith(("privacy", "utility", "seconds")) else percent(value)


def percent(share: float) -> str:
    if np.isnan(share):
        return "an unknown share"
    return f"{share:,.0%}" if abs(share) >= 1 else f"{round(share * 100, 4):.3g}%"
