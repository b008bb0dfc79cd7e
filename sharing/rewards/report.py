"""The collector's report: a page of charts, each with its table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...common.report import Report
from ...common.words import count
from ..detectors import PROBED_HOMES, probe
from ..levels import LEVELS
from ..transforms import Summarize
from .collector import Adjustment, Collection
from .curves import CURVES, costs, fair_weight, rewards, to_the_cent

Rows = Sequence[Mapping[str, Any]]


def collector_report(
    collection: Collection, budget: float, curve: str, adjustment: Adjustment | None, banner: str
) -> Report:
    homes, days, _ = collection.raw.shape
    report = Report("Privacy, accuracy and cost", banner)
    report.text(
        f"{count(homes, 'person', 'people')} share {count(days, 'day')} of readings for a budget "
        f"of €{budget:,.2f}, paid by the {curve} curve. Level 1 is the raw readings, and level 5 "
        f"one value a day. The local error leaves out "
        f"{count(int(np.sum(collection.raw == 0)), 'reading')} of zero."
    )
    report.heading("By level")
    report.text("Privacy and accuracy are those of the whole crowd sharing at that one level.")
    if collection.crowd.kind == "amount":
        _detection(report, collection)
    _privacy_and_accuracy(report, "level", collection.by_level())
    _cost(report, collection.levels.tolist(), budget, curve)

    report.heading("By the number of participants")
    report.text("Each person shares at their own level. Local errors cancel out as more join.")
    by_size = collection.by_size()
    _privacy_and_accuracy(report, "participants", by_size)
    cost = [{"participants": size, "cost": budget * size / homes} for size in by_size]
    _lines(report, "Cost at the same mean reward", cost, "€")
    if adjustment:
        _adjustment(report, adjustment, budget)
    return report


def _detection(report: Report, collection: Collection) -> None:
    rows = []
    for level in LEVELS:
        found = probe(collection.crowd, Summarize(level))
        rows.append({"level": level} | {what: 100 * score for what, (score, _) in found.items()})
    _lines(report, "What the detectors read correctly", rows, "%")
    report.text(
        "The detectors are scored against what the raw readings show, on up to "
        f"{PROBED_HOMES} homes. Guessing gives 50%."
    )


def _privacy_and_accuracy(report: Report, across: str, found: dict[int, dict[str, float]]) -> None:
    detail = [
        {across: step, "entropy_in_bits": it["entropy"], "diversity": it["diversity"]}
        for step, it in found.items()
    ]
    _lines(report, "Detail in a day's values", detail, "")
    report.text("Less detail is not privacy: presence can be read from very few distinct values.")
    errors = [
        {across: step, "local": 100 * it["local_error"], "global": 100 * it["global_error"]}
        for step, it in found.items()
    ]
    _lines(report, "Mean error of a reading, and of the sum or average", errors, "%", log=True)


def _cost(report: Report, levels: list[int], budget: float, curve: str) -> None:
    paid = {name: rewards(Counter(levels), budget, name) for name in CURVES}
    each = [
        {"level": level} | {name: paid[name][level] for name in CURVES} for level in paid[curve]
    ]
    _lines(report, "Reward for one person under each curve", each, "€")
    cost = costs(levels, budget, curve)
    with report.chart(f"Cost of each level under the {curve} curve (€)", to_the_cent(cost)) as axes:
        axes.bar([row["level"] for row in cost], [row["cost"] for row in cost])
        axes.set(xlabel="level", ylabel="€", xticks=LEVELS)


def _adjustment(report: Report, adjustment: Adjustment, budget: float) -> None:
    report.heading("The curve for a given accuracy")
    report.text(adjustment.verdict)
    report.text(
        "After each epoch the fair curve is steepened if the sum was too far off, and flattened "
        "otherwise. The reaction is simulated, and rests on an assumption: a level's popularity "
        f"grows with its reward to the power {adjustment.response:g}."
    )
    rounds, wanted = list(enumerate(adjustment.rounds, 1)), 100 * adjustment.wanted
    errors = [{"epoch": n, "sum_error": 100 * it.error, "wanted": wanted} for n, it in rounds]
    _lines(report, "Error, epoch by epoch", errors, "%")
    premiums = [{"epoch": n, "premium": it.premium} for n, it in rounds]
    _lines(report, "What level 1 pays against level 5", premiums, "times")
    if best := adjustment.flattest:
        weight = {level: fair_weight(level, best.premium) for level in LEVELS}
        unit = budget / sum(weight[level] * people for level, people in best.people.items())
        rows = [
            {"level": level, "people": best.people[level], "reward_€": unit * weight[level]}
            for level in LEVELS
        ]
        report.table("The curve that meets the accuracy", to_the_cent(rows))


def _lines(report: Report, caption: str, rows: Rows, unit: str, log: bool = False) -> None:
    """A line for each column, against the first."""
    across, *names = rows[0]
    steps = [row[across] for row in rows]
    table = to_the_cent(rows) if unit == "€" else rows
    with report.chart(f"{caption} ({unit})" if unit else caption, table) as axes:
        for name in names:
            values, style = [row[name] for row in rows], "-" if across == "epoch" else "o-"
            axes.plot(steps, values, style, label=name.replace("_", " "))
        if across == "participants":
            axes.set_xscale("log")
        if across != "epoch":
            axes.set_xticks(steps, map(str, steps))
        if log:
            axes.set_yscale("symlog", linthresh=0.1)
            axes.yaxis.set_major_formatter("{x:,g}")
            axes.autoscale()
        axes.set_ylim(0, axes.get_ylim()[1] * 1.05)
        axes.set(xlabel=across, ylabel=unit)
        if names[1:]:
            axes.legend()
