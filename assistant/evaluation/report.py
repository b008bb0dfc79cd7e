"""An evaluation's results as rows and as an HTML report."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from ...common.report import Report
from ...common.words import sentence
from ...policies import ANSWERS
from .export import MEASURES, difference_rows
from .results import Result
from .run import CONTENDERS
from .scores import Estimate

Row = dict[str, Any]
MIN_BAND = 10  # A calibration bin with fewer answers is not drawn.
MARKERS = "os^vDxP*"
LEGEND = (
    "Accuracy is on held-out answers, with a 95% interval over people. Settled: decided without "
    "asking. Wrong accepts: accepts that the person would refuse. Wrong rejects: rejects that they "
    "would accept. Training score: the paper's measure, taken on the answers that the model "
    "learned from; it says nothing about new requests."
)


def headline_rows(results: Sequence[Result]) -> list[Row]:
    return [
        {
            "model": result.model,
            "answers": result.answers,
            "accuracy": _percent(result.accuracy.mean),
            "interval": _range(result.accuracy),
            "settled": _percent(result.settled),
            "wrong_accepts": _percent(result.wrong_accepts),
            "wrong_rejects": _percent(result.wrong_rejects),
            "training_score": _percent(result.training_score),
        }
        for result in results
    ]


def readable_differences(
    results: Sequence[Result], measures: Sequence[str] = MEASURES
) -> list[Row]:
    """The paired differences after the most answers, in percentage points."""
    most = max(result.answers for result in results)
    rows = []
    for row in difference_rows([result for result in results if result.answers == most]):
        if row["measure"] not in measures:
            continue
        in_percent = _range(Estimate(row["difference"], row["low"], row["high"]))
        rows.append(
            {
                "model": row["model"],
                "minus": row["minus"],
                "measure": row["measure"].replace("_", " "),
                "points": f"{100 * row['difference']:+.1f}",
                "interval": in_percent.replace("%", ""),
            }
        )
    return rows


def flat_rows(results: Sequence[Result]) -> list[Row]:
    """The single figures of each result, unrounded."""
    rows = []
    for result in results:
        plain = result.to_dict() | {"accuracy": result.accuracy.mean}
        plain |= {"accuracy_low": result.accuracy.low, "accuracy_high": result.accuracy.high}
        for answer, scores in result.classes.items():
            plain |= {f"{name}_{answer}": score for name, score in scores.items()}
        rows.append({key: cell for key, cell in plain.items() if not isinstance(cell, list | dict)})
    return rows


def evaluation_report(results: Sequence[Result], about: str, simulated: bool) -> Report:
    """`about` says who was scored, and how."""
    banner = "Simulated people. These figures do not describe real people." if simulated else ""
    report = Report("How well the models predict people", banner)
    most = max(result.answers for result in results)
    final = [result for result in results if result.answers == most]
    report.text(about)
    report.table(f"After up to {most} answers", _named(headline_rows(final), drop="answers"))
    report.text(LEGEND)
    _comparison(report, final)
    report.heading("Learning curves")
    _curves(report, results, "Held-out accuracy", [result.accuracy.mean for result in results])
    _curves(report, results, "Settled without asking", [result.settled for result in results])
    _curves(report, results, "Wrong accepts", [result.wrong_accepts for result in results])
    _calibration(report, final)
    report.heading("Each kind of answer")
    for result in final:
        rows = [
            {"true_answer": answer}
            | {f"predicted_{guess}": n for guess, n in zip(ANSWERS, counts, strict=True)}
            | {name: _percent(score) for name, score in result.classes[answer].items()}
            for answer, counts in zip(ANSWERS, result.confusion, strict=True)
        ]
        report.table(_title(result.model), rows)
    return report


def _comparison(report: Report, final: Sequence[Result]) -> None:
    if rows := readable_differences(final):
        report.table("Paired differences between the models, person by person", rows)
    if final[0].by_kind:
        rows = [
            {"model": result.model} | {kind: _percent(v) for kind, v in result.by_kind.items()}
            for result in final
        ]
        report.table("Accuracy for each kind of simulated person", _named(rows))


def _curves(
    report: Report, results: Sequence[Result], title: str, values: Sequence[float | None]
) -> None:
    curves: dict[str, dict[int, float | None]] = {}
    for result, value in zip(results, values, strict=True):
        curves.setdefault(_title(result.model), {})[result.answers] = value
    rows = [
        {"model": name} | {str(size): _percent(value) for size, value in curve.items()}
        for name, curve in curves.items()
    ]
    with report.chart(f"{title}, by number of answers", rows) as axes:
        for (name, curve), marker in zip(curves.items(), cycle(MARKERS), strict=False):
            points = {size: 100 * value for size, value in curve.items() if value is not None}
            axes.plot(
                [*points], [*points.values()], marker=marker, markersize=4, label=_legend(name)
            )
        axes.set(xlabel="Answers" + _simulated(report), ylabel=f"{title} (%)", xticks=[*curve])
        axes.figure.legend(loc="outside upper center", ncols=3, frameon=False)


def _calibration(report: Report, final: Sequence[Result]) -> None:
    report.heading("Calibration")
    report.text(
        "Of the requests to which a model gives a 70% chance of yes, 70% should get a yes. "
        f"The gap is the mean distance from the diagonal. A point has {MIN_BAND} answers or more."
    )
    rows = [{"model": _title(r.model), "gap": _percent(r.calibration_error)} for r in final]
    with report.chart("The chance of yes, stated and observed", rows) as axes:
        axes.plot([0, 100], [0, 100], color="grey", linestyle=":")
        for result, marker in zip(final, cycle(MARKERS), strict=False):
            bands = [band for band in result.calibration if band["count"] >= MIN_BAND]
            stated = [100 * band["stated"] for band in bands]
            observed = [100 * band["observed"] for band in bands]
            axes.plot(stated, observed, marker=marker, markersize=4, label=_legend(result.model))
        axes.set(xlabel="Stated chance of yes (%)" + _simulated(report), ylabel="Answered yes (%)")
        axes.figure.legend(loc="outside upper center", ncols=3, frameon=False)


def _legend(model: str) -> str:
    """A short label. Matplotlib would leave out one that starts with an underscore."""
    return _title(model).rpartition(":")[2].lstrip("_")[:24]


def _simulated(report: Report) -> str:
    """A chart says so too, since it may be copied out of the report."""
    return ", simulated people" if report.banner else ""


def _title(model: str) -> str:
    """A researcher's own model goes by the name that they gave it."""
    return sentence(CONTENDERS[model]) if model in CONTENDERS else model


def _named(rows: Sequence[Row], drop: str = "") -> list[Row]:
    named = (row | {"model": _title(str(row["model"]))} for row in rows)
    return [{key: cell for key, cell in row.items() if key != drop} for row in named]


def _percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}"


def _range(estimate: Estimate) -> str:
    return "–" if estimate.low is None else f"{estimate.low:.1%} to {_percent(estimate.high)}"
