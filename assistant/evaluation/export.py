"""An evaluation as tidy rows: for each person, for each prediction, and for each pair of models."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from ...common.files import writing
from ...common.tables import write_table
from ...models.base import NO, YES
from ...policies import ANSWERS
from ...policies.fields import COLUMNS, policy_fields
from .results import Outcome, Result
from .scores import paired
from .trials import Trial

Row = dict[str, Any]
# Each is a share of a person's held-out answers.
MEASURES = ("accuracy", "settled", "wrongly_accepted", "wrongly_rejected")
PERSON_COLUMNS = ("person", "model", "answers", "held_out", *MEASURES)
PREDICTION_COLUMNS = (
    *("person", "model", "answers", *COLUMNS, "answer", "predicted", "verdict"),
    *(f"chance_{answer}" for answer in ANSWERS),
)
DIFFERENCE_COLUMNS = ("answers", "measure", "model", "minus", "people", "difference", "low", "high")
FILE_NAMES = ("scores_by_person.csv", "held_out_predictions.csv", "differences.csv")


def write_tables(
    folder: Path, results: Sequence[Result], trials: Sequence[Trial], simulated: bool
) -> None:
    """Write the files of FILE_NAMES. Every row says whether its people are simulated."""
    tables: list[tuple[Iterable[Row], Sequence[str]]] = [
        (person_rows(results), PERSON_COLUMNS),
        (prediction_rows(results, trials), PREDICTION_COLUMNS),
        (difference_rows(results), DIFFERENCE_COLUMNS),
    ]
    for name, (rows, columns) in zip(FILE_NAMES, tables, strict=True):
        with writing(folder / name) as stream:
            marked = (row | {"simulated": simulated} for row in rows)
            write_table(stream, marked, [*columns, "simulated"])


def person_rows(results: Sequence[Result]) -> Iterator[Row]:
    """A row for each person, model and number of answers."""
    for result in results:
        for person, figures in _by_person(result).items():
            yield {"person": person, "model": result.model, "answers": result.answers, **figures}


def prediction_rows(results: Sequence[Result], trials: Sequence[Trial]) -> Iterator[Row]:
    """A row for each held-out answer, model and number of answers. `trials` are those scored."""
    for result in results:
        for outcome in result.outcomes:
            held_out = trials[outcome.trial].held_out_after(result.answers)
            for place, (policy, answer) in enumerate(held_out):
                chances = zip(ANSWERS, outcome.chances[place].tolist(), strict=True)
                yield {
                    "person": outcome.person,
                    "model": result.model,
                    "answers": result.answers,
                    **policy_fields(policy),
                    "answer": answer,
                    "predicted": ANSWERS[outcome.predicted[place]],
                    "verdict": str(outcome.verdicts[place]),
                    **{f"chance_{said}": round(chance, 6) for said, chance in chances},
                }


def difference_rows(results: Sequence[Result]) -> list[Row]:
    """Each pair of models, compared person by person, with a 95% t interval."""
    figures = [_by_person(result) for result in results]
    rows = []
    for (one, ours), (other, theirs) in combinations(zip(results, figures, strict=True), 2):
        if one.answers != other.answers:
            continue
        for measure in MEASURES:
            first = [ours[person][measure] for person in ours]
            second = [theirs[person][measure] for person in ours]
            cells = one.answers, measure, one.model, other.model, len(ours), *paired(first, second)
            rows.append(dict(zip(DIFFERENCE_COLUMNS, cells, strict=True)))
    return sorted(rows, key=lambda row: (row["answers"], MEASURES.index(row["measure"])))


def _by_person(result: Result) -> dict[str, Row]:
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for outcome in result.outcomes:
        outcomes[outcome.person].append(outcome)
    figures = {}
    for person, theirs in outcomes.items():
        truth = np.concatenate([outcome.truth for outcome in theirs])
        verdicts = np.concatenate([outcome.verdicts for outcome in theirs])
        figures[person] = {
            "held_out": len(truth),
            "accuracy": result.by_person[person],
            "settled": float(np.mean(verdicts != "ask")),
            "wrongly_accepted": float(np.mean((verdicts == "accept") & (truth == NO))),
            "wrongly_rejected": float(np.mean((verdicts == "reject") & (truth == YES))),
        }
    return figures
