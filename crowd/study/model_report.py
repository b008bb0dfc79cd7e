"""The parts of a report on the models: the soft-matching paper's figures, with intervals."""

import statistics
import textwrap
from collections.abc import Sequence
from itertools import compress

from ...common.report import Report
from ...common.words import count, listing
from ...policies import ANSWERS
from . import model_scores as scores
from .arms import ASSISTANT, OWN, Arm
from .file import StudyFile
from .model_scores import Row, Shares
from .run import Run
from .screening import Record

HELD_OUT, TRAINING = "held out", "training"


def add_models(report: Report, file: StudyFile, analysed: Sequence[tuple[Record, Run]]) -> None:
    """Conditions with the same models and repeats are shown together."""
    groups: dict[object, list[Arm]] = {}
    for arm in file.arms.values():
        if arm.models:
            groups.setdefault((arm.models, arm.repeats), []).append(arm)
    for arms in groups.values():
        names, arm = [arm.name for arm in arms], arms[0]
        records = [record for record, run in analysed if run.condition in names]
        runs = [run for _, run in analysed if run.condition in names]
        if not runs:
            continue
        if file.conditions:
            report.heading(f"The models in {listing([f'“{name}”' for name in names])}")
            report.text("The figures under the next headings are for those participants together.")
        if arm.has_assistant:
            _assistant(report, file, runs)
        right = _accuracy(report, arm, runs)
        satisfied = _satisfaction(report, arm, runs)
        if arm.repeats:
            _consistency(report, arm, [bool(r.consistent) for r in records], satisfied, right)


def _assistant(report: Report, file: StudyFile, runs: list[Run]) -> None:
    report.heading("The whole assistant")
    report.text(
        f"It applies each participant's rules, and with the caution “{file.caution}” it asks when "
        "it is not sure. Asking is no prediction, so it is not among the accuracies. Its accepts "
        "and rejects are checked against held-out answers."
    )
    report.table("What it settles, and how satisfied people are", scores.assistant_rows(file, runs))


def _accuracy(report: Report, arm: Arm, runs: list[Run]) -> Shares:
    models = [model for model in arm.models if model != ASSISTANT]
    if not models:
        return {}
    matrices = scores.matrices(runs, models)
    scored = {HELD_OUT: matrices[True], TRAINING: matrices[False]}
    shares = {on: scores.accuracies(stacks) for on, stacks in scored.items()}
    report.heading("Accuracy")
    held_out = (
        "every model decided all the new requests, which participants answered before they saw "
        "any decision"
        if arm.blind
        else "each model was fitted once more without the last fifth of a participant's answers, "
        "and scored on those"
    )
    report.text(
        f"For the held-out figures, {held_out}. The training figures score a model on the answers "
        "that it learned from, as the paper did. They flatter a model that memorises."
    )
    rows = [row for on in scored for row in scores.means(shares[on], answers=on)]
    _bars(report, "Accuracy of each model", rows, "answers", "Accuracy")
    _pairs(report, "held-out accuracy", shares[HELD_OUT])
    report.heading("Confusion matrices and F1")
    report.text(
        "Precision is the share of a model's decisions of one kind that were right, recall the "
        "share of such answers that it found, and F1 their harmonic mean. A decided yes where "
        "their answer was no would give data away."
    )
    for on, stacks in scored.items():
        report.table(f"Confusion matrices, in counts ({on})", scores.confusion_rows(stacks))
        _bars(report, f"F1 for each answer ({on})", scores.f1_rows(stacks), "answer", "F1", "F1")
    return shares[HELD_OUT]


def _satisfaction(report: Report, arm: Arm, runs: list[Run]) -> Shares:
    report.heading("Satisfaction")
    report.text("Yes means satisfied with the decision, maybe no opinion, and no not satisfied.")
    models = [*arm.models, OWN] if arm.repeats else arm.models
    rows = [
        row
        for said in ANSWERS
        for row in scores.means(scores.satisfaction(runs, models, said), satisfied=said)
    ]
    _bars(report, "Satisfaction by model", rows, "satisfied", "Decisions")
    satisfied = scores.satisfaction(runs, arm.models)
    _pairs(report, "satisfaction", satisfied)
    return satisfied


def _consistency(
    report: Report, arm: Arm, is_consistent: list[bool], satisfied: Shares, right: Shares
) -> None:
    match = "gave the same answer again" if arm.blind else "were satisfied with their own answer"
    report.heading("Consistent and inconsistent participants")
    report.text(
        f"{sum(is_consistent):,} of {len(is_consistent):,} "
        f"({statistics.mean(is_consistent):.0%}) were consistent: "
        f"they {match} in at least two thirds of {count(arm.repeats, 'repeat')}."
    )

    is_inconsistent = [not flag for flag in is_consistent]

    def by_group(shares: Shares) -> list[Row]:
        rows = []
        for group, members in (("consistent", is_consistent), ("inconsistent", is_inconsistent)):
            theirs = {model: list(compress(values, members)) for model, values in shares.items()}
            rows += scores.means(theirs, group=group)
        return rows

    _bars(report, "Satisfaction by consistency", by_group(satisfied), "group", "Satisfied")
    if right:
        _bars(report, "Held-out accuracy by consistency", by_group(right), "group", "Accuracy")


def _pairs(report: Report, measure: str, shares: Shares) -> None:
    if rows := scores.differences(shares):
        report.table(f"Paired differences in {measure}, in percentage points", rows)


def _bars(
    report: Report, caption: str, rows: Sequence[Row], by: str, axis: str, value: str = "mean"
) -> None:
    """A cluster of bars for each model, with one bar for each value of the column `by`."""
    models = list(dict.fromkeys(row["model"] for row in rows))
    series = list(dict.fromkeys(row[by] for row in rows))
    width = 0.8 / len(series)
    with report.chart(caption, rows) as axes:
        for place, name in enumerate(series):
            bars = [row for row in rows if row[by] == name and row[value] is not None]
            spots = [models.index(row["model"]) - 0.4 + (place + 0.5) * width for row in bars]
            axes.bar(spots, [row[value] for row in bars], width * 0.92, label=name)
            for spot, row in zip(spots, bars, strict=True):
                if row["low"] is not None:
                    axes.vlines(spot, row["low"], row["high"], color="black")
        axes.set_xticks(range(len(models)), [_tick_label(name) for name in models])
        axes.set(ylim=(0, 100), ylabel=f"{axis} (%)")
        axes.grid(False, axis="x")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
        if report.banner:
            axes.set_xlabel("Simulated participants")


def _tick_label(model: str) -> str:
    """A researcher's own model goes by the last part of its name, on lines that fit a bar."""
    return textwrap.fill(model.rpartition(":")[2], 12)
