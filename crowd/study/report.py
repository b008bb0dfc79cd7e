"""A study's report: the tables and figures of the soft-matching paper, with intervals."""

import statistics
from collections.abc import Sequence
from itertools import compress

from ...common.report import Report
from ...common.words import count, listing
from ...models import MODELS
from ...policies import ANSWERS
from . import analysis
from .analysis import Row, Shares
from .file import StudyFile
from .protocol import OWN
from .review import Record, Review
from .store import Run

SIMULATED = "Simulated participants. This is a rehearsal: no figure here comes from a real person."
HELD_OUT, TRAINING = "held out", "training"


def study_report(review: Review) -> Report:
    file, kept = review.project.file, review.analysed()
    records, runs = [record for record, _ in kept], [run for _, run in kept]
    report = Report(file.title)
    if review.simulated:
        report = Report(f"Simulated rehearsal: {file.title}", SIMULATED)
    who = ": all who finished, with no one excluded for quality" if review.everyone else ""
    report.text(
        f"{count(len(review.records), 'participant')} consented, and the figures rest on "
        f"{len(runs):,}{who}. Under the {file.protocol} protocol, each was given {file.questions} "
        f"{file.requests} requests against their {file.preference} preference, then rated "
        f"{count(file.decisions_per_model, 'decision')} of each model "
        f"({listing([MODELS[model] for model in file.models])}) and {file.repeats} of their "
        f"own. The seed was {file.seed}."
    )
    _participants(report, review, records)
    if not runs:
        report.text("No one can be analysed yet, so there are no figures.")
        return report
    report.text(
        "Figures below are percentages. Low and high bound a 95% interval whose unit is the "
        "participant, since one person's answers are not independent. Intervals are not adjusted "
        "for the number of comparisons."
    )
    right = _accuracy(report, file, runs)
    satisfied = _satisfaction(report, file, runs)
    if file.repeats:
        _consistency(report, file, [bool(r.consistent) for r in records], satisfied, right)
    return report


def _participants(report: Report, review: Review, analysed: list[Record]) -> None:
    report.heading("Participants")
    report.text(
        "Each is counted under the first reason that applies. Far too fast is three standard "
        "deviations below the mean time for the whole study. Hurried is a median of under "
        f"{count(review.project.file.min_seconds, 'second')} a request. Being left out does not "
        "by itself cost anyone their pay."
    )
    report.table("Who is analysed, and who is paid", review.outcomes())
    if conducts := [record.conduct for record in analysed if record.conduct]:
        minutes = statistics.median(conduct.seconds for conduct in conducts) / 60
        seconds = statistics.median(conduct.median_seconds for conduct in conducts)
        report.text(
            f"The median time was {minutes:.1f} minutes, and {seconds:.1f} seconds a request."
        )


def _accuracy(report: Report, file: StudyFile, runs: list[Run]) -> Shares:
    matrices = analysis.matrices(runs, file.models)
    scored = {HELD_OUT: matrices[True], TRAINING: matrices[False]}
    shares = {on: analysis.accuracies(stacks) for on, stacks in scored.items()}
    report.heading("Accuracy")
    held_out = (
        "every model decided all the new requests, which participants answered before they saw "
        "any decision"
        if file.blind
        else "each model was fitted once more without the last fifth of a participant's answers, "
        "and scored on those"
    )
    report.text(
        f"For the held-out figures, {held_out}. The training figures score a model on the answers "
        "that it learned from, as the paper did. They flatter a model that memorises."
    )
    rows = [row for on in scored for row in analysis.means(shares[on], answers=on)]
    _bars(report, "Accuracy of each model", rows, "answers", "Accuracy")
    _pairs(report, "held-out accuracy", shares[HELD_OUT])
    report.heading("Confusion matrices and F1")
    report.text(
        "Precision is the share of a model's decisions of one kind that were right, recall the "
        "share of such answers that it found, and F1 their harmonic mean. A decided yes where "
        "their answer was no would give data away."
    )
    for on, stacks in scored.items():
        report.table(f"Confusion matrices, in counts ({on})", analysis.confusion_rows(stacks))
        _bars(report, f"F1 for each answer ({on})", analysis.f1_rows(stacks), "answer", "F1", "F1")
    return shares[HELD_OUT]


def _satisfaction(report: Report, file: StudyFile, runs: list[Run]) -> Shares:
    report.heading("Satisfaction")
    report.text("Yes means satisfied with the decision, maybe no opinion, and no not satisfied.")
    models = [*file.models, OWN] if file.repeats else file.models
    rows = [
        row
        for said in ANSWERS
        for row in analysis.means(analysis.satisfaction(runs, models, said), satisfied=said)
    ]
    _bars(report, "Satisfaction by model", rows, "satisfied", "Decisions")
    _pairs(report, "satisfaction", satisfied := analysis.satisfaction(runs, file.models))
    return satisfied


def _consistency(
    report: Report, file: StudyFile, steady: list[bool], satisfied: Shares, right: Shares
) -> None:
    match = "gave the same answer again" if file.blind else "were satisfied with their own answer"
    report.heading("Consistent and inconsistent participants")
    report.text(
        f"{sum(steady):,} of {len(steady):,} ({statistics.mean(steady):.0%}) were consistent: "
        f"they {match} in at least two thirds of {count(file.repeats, 'repeat')}."
    )

    def by_group(shares: Shares) -> list[Row]:
        rows = []
        for group, members in (("consistent", steady), ("inconsistent", [not s for s in steady])):
            theirs = {model: list(compress(values, members)) for model, values in shares.items()}
            rows += analysis.means(theirs, group=group)
        return rows

    _bars(report, "Satisfaction by consistency", by_group(satisfied), "group", "Satisfied")
    _bars(report, "Held-out accuracy by consistency", by_group(right), "group", "Accuracy")


def _pairs(report: Report, measure: str, shares: Shares) -> None:
    if rows := analysis.differences(shares):
        report.table(f"Paired differences in {measure}, in percentage points", rows)


def _bars(
    report: Report, caption: str, rows: Sequence[Row], by: str, axis: str, value: str = "mean"
) -> None:
    """A cluster of bars for each model, with one bar for each value of the column `by`."""
    models, series = (list(dict.fromkeys(row[key] for row in rows)) for key in ("model", by))
    width = 0.8 / len(series)
    with report.chart(caption, rows) as axes:
        for place, name in enumerate(series):
            bars = [row for row in rows if row[by] == name and row[value] is not None]
            spots = [models.index(row["model"]) - 0.4 + (place + 0.5) * width for row in bars]
            axes.bar(spots, [row[value] for row in bars], width * 0.92, label=name)
            for spot, row in zip(spots, bars, strict=True):
                if row["low"] is not None:
                    axes.vlines(spot, row["low"], row["high"], color="black")
        axes.set_xticks(range(len(models)), ["\n".join(name.rsplit(" ", 1)) for name in models])
        axes.set(ylim=(0, 100), ylabel=f"{axis} (%)")
        axes.grid(False, axis="x")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
        if report.banner:
            axes.set_xlabel("Simulated participants")
