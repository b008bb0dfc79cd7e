"""The parts of a report on what people accepted: by factor, by condition, and in own questions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from ...assistant.evaluation.scores import interval
from ...common.report import Report
from ...common.words import count, listing
from ...policies.fields import policy_fields
from ..charts import draw_intervals, numbered
from .arms import ASSISTANT, OWN, Arm
from .effects import Difference, Responses, by_design, factor_effects, factors_of, group_difference
from .file import StudyFile
from .model_scores import Row, in_percent, settled_share
from .protocol import Step
from .questionnaire import Question
from .run import Run

Replies = Sequence[Mapping[str, str]]  # Each participant's, in the order of their runs.
FEW_PARTICIPANTS = 20  # With fewer, clustered intervals tend to be too narrow.
MAX_LISTED = 200  # requests in one table; the export has all


def add_acceptance(report: Report, file: StudyFile, runs: Sequence[Run]) -> None:
    report.heading("Acceptance")
    meanings = "Acceptance is the share of a participant's first answers that are yes."
    if file.scale:
        accepting = [f"“{label}”" for label, meaning in file.scale.items() if meaning == "yes"]
        meanings += f" On this scale, that is {listing(accepting, 'or')}."
    report.text(meanings)
    shares, counts = [], []
    for arm in file.arms.values():
        if not (theirs := _runs_in([arm], runs)):
            continue
        where = {"condition": arm.name} if arm.name else {}
        acceptance = in_percent(interval([_acceptance(run) for run in theirs]))
        shares.append(where | {"people": len(theirs)} | acceptance)
        pressed = Counter(str(s.point or s.answer) for run in theirs for s in run.first_steps)
        for button in file.request_buttons:
            answers = pressed[button.value]
            row: Row = {"point": button.value} if file.scale else {}
            row |= {"answer": button.label, "counts_as": button.meaning, "answers": answers}
            counts.append(where | row | {"share": round(100 * answers / pressed.total(), 1)})
    report.table("Accepted", shares)
    report.table("The answers as given", counts)
    for arm in file.arms.values():
        _add_listed_requests(report, arm, _runs_in([arm], runs))


def add_factors(report: Report, file: StudyFile, runs: Sequence[Run]) -> None:
    designs = by_design(file.arms.values())
    if not designs:
        return
    report.heading("Each factor's effect")
    report.text(
        "Each level is compared with its factor's first level, averaged over the other factors. "
        "The estimates come from least squares, with standard errors clustered by participant."
    )
    for arms in designs:
        where = "" if len(arms) == len(file.arms) else f" ({listing([a.name for a in arms])})"
        caption = f"Effect on acceptance, in percentage points{where}"
        _add_effects(report, caption, arms, runs, lambda step: 100 * (step.answer == "yes"), 1)
        if file.scale:
            caption = f"Effect on the answer, in points of the scale{where}"
            _add_effects(report, caption, arms, runs, lambda step: step.point or 0, 2)
        if len(_runs_in(arms, runs)) < FEW_PARTICIPANTS:
            report.text(f"With fewer than {FEW_PARTICIPANTS} people, intervals may be too narrow.")


def add_differences(report: Report, file: StudyFile, runs: Sequence[Run], replies: Replies) -> None:
    if not file.conditions:
        return
    report.heading("Differences between conditions")
    report.text(
        "Each participant gives one value for each measure, and conditions are compared by "
        "Welch's t test. Shares are in percentage points."
    )
    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for run, own in zip(runs, replies or [{}] * len(runs), strict=True):
        for measure, value in _measures(file, run, own).items():
            values[measure][run.condition].append(value)
    rows = []
    for measure, groups in values.items():
        for first, second in combinations([name for name in file.arms if name in groups], 2):
            row: Row = {"measure": measure, "condition": second, "minus": first}
            row["difference"] = round(fmean(groups[second]) - fmean(groups[first]), 2)
            rows.append(row | _interval_cells(group_difference(groups[second], groups[first]), 2))
    report.table("Differences between conditions", rows)


def add_own_questions(
    report: Report, file: StudyFile, runs: Sequence[Run], replies: Replies
) -> None:
    if not replies:
        return
    report.heading("Your own questions")
    for question in (*file.before, *file.after):
        given: dict[str, list[str]] = {name: [] for name in file.arms}
        for run, own in zip(runs, replies, strict=True):
            if own.get(question.name):
                given[run.condition].append(own[question.name])
        caption = f"{question.name}: {question.text}"
        if question.type == "text":
            written = count(sum(map(len, given.values())), "reply", "replies")
            report.text(f"{caption} ({written}, in questionnaire.csv of the export)")
        else:
            report.table(caption, _question_rows(question, given))


def _runs_in(arms: Sequence[Arm], runs: Sequence[Run]) -> list[Run]:
    names = {arm.name for arm in arms}
    return [run for run in runs if run.condition in names]


def _acceptance(run: Run) -> float:
    return fmean(step.answer == "yes" for step in run.first_steps)


def _add_listed_requests(report: Report, arm: Arm, runs: Sequence[Run]) -> None:
    """A participant answers a request once, so these answers are independent."""
    own = arm.own_requests
    if not (own and own.policies and runs):
        return
    from statsmodels.stats.proportion import proportion_confint

    steps = [step for run in runs for step in run.first_steps if step.item is not None]
    asked = Counter(step.item or 0 for step in steps)
    accepted = Counter(step.item for step in steps if step.answer == "yes")
    rows = []
    for item in sorted(asked)[:MAX_LISTED]:
        fields = policy_fields(own.policy(item))
        ends = proportion_confint(accepted[item], asked[item], method="wilson")
        row: Row = {"item": item + 1} | {key: fields[key] for key in ("service", "purpose", "data")}
        rows.append(
            row | {"people": asked[item]} | in_percent([accepted[item] / asked[item], *ends])
        )
    which = f"The first {MAX_LISTED} requests" if len(asked) > MAX_LISTED else "Each request"
    where = f" ({arm.name})" if arm.name else ""
    report.table(f"{which}: the share who accept, with Wilson's interval{where}", rows)


def _add_effects(
    report: Report,
    caption: str,
    arms: Sequence[Arm],
    runs: Sequence[Run],
    outcome: Callable[[Step], float],
    digits: int,
) -> None:
    responses = []
    for arm in arms:
        steps = [run.first_steps for run in _runs_in([arm], runs)]
        items = np.array([[step.item for step in row] for row in steps], int)
        responses.append(Responses(arm, items, np.array([[*map(outcome, row)] for row in steps])))
    effects = factor_effects(responses)
    if effects is None:
        report.text(f"{caption}: there are too few answers yet to tell the levels apart.")
        return
    factors = factors_of(arms[0])
    rows = [
        {"factor": factor, "level": level, "against": factors[factor][0]}
        | {"effect": round(effect.estimate, digits) + 0.0}
        | _interval_cells(effect, digits)
        for (factor, level), effect in effects.items()
    ]
    labels = [f"{factor}: {level}" for factor, level in effects]
    with report.chart(caption, numbered(rows, labels)) as axes:
        axis = "Difference from the first level" + (" (simulated)" if report.banner else "")
        draw_intervals(axes, labels, [effect[:3] for effect in effects.values()], axis)
        axes.axvline(0, color="grey", linestyle=":")


def _interval_cells(difference: Difference | None, digits: int) -> Row:
    if difference is None:
        return dict.fromkeys(["low", "high", "p"])
    return {
        "low": round(difference.low, digits) + 0.0,  # Adding 0.0 turns -0.0 into 0.0.
        "high": round(difference.high, digits) + 0.0,
        "p": "<0.001" if difference.p < 0.001 else f"{difference.p:.3f}",
    }


def _measures(file: StudyFile, run: Run, replies: Mapping[str, str]) -> dict[str, float]:
    """One participant's value for each measure that their arm has."""
    measures = {"acceptance": 100 * _acceptance(run)}
    if file.scale:
        measures["point on the scale"] = fmean(step.point or 0 for step in run.first_steps)
    if ratings := [step for step in run.answered("rating") if step.model != OWN]:
        measures["satisfied with decisions"] = 100 * fmean(s.answer == "yes" for s in ratings)
    hits = [
        made.decision == run.first_answers[made.request]
        for made in run.predictions
        if made.held_out and made.model != ASSISTANT and made.request in run.first_answers
    ]
    if hits:
        measures["held-out accuracy"] = 100 * fmean(hits)
    for summary in run.answered("summary"):
        measures["settled by the assistant"] = 100 * settled_share(file, run)
        measures["satisfied with how much it settles"] = 100 * (summary.answer == "yes")
    for question in (*file.before, *file.after):
        if question.type == "scale" and replies.get(question.name):
            measures[f"question {question.name}"] = int(replies[question.name])
    return measures


def _question_rows(question: Question, given: Mapping[str, list[str]]) -> list[Row]:
    rows: list[Row] = []
    for condition, replies in given.items():
        where = {"condition": condition} if condition else {}
        if not replies:
            continue
        if question.type == "scale":
            ends = int(question.choices[0]), int(question.choices[-1])
            estimate = interval([int(reply) for reply in replies], ends)._asdict()
            figures = {name: value and round(value, 2) for name, value in estimate.items()}
            scale = f"{ends[0]} to {ends[1]}"
            rows.append(where | {"scale": scale, "people": len(replies)} | figures)
        else:
            chosen = Counter(replies)
            for option in question.options:
                share = round(100 * chosen[option] / len(replies), 1)
                rows.append(where | {"answer": option, "people": chosen[option], "share": share})
    return rows
