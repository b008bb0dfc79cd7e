"""A study's data as tidy tables, with a codebook. Platform ids are left out unless asked for."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ...common.documents import load_yaml
from ...common.progress import Progress, quietly
from ...common.tables import table_text
from ...datasets.answers import Person, answer_rows
from ...policies.fields import policy_fields
from .review import Record, Review
from .store import Run

Row = Mapping[str, object]
CODEBOOK = Path(__file__).parent / "data" / "codebook.yaml"
SIMULATED = "Always yes. This is a rehearsal, and no real person gave these answers."


def export(review: Review, ids: bool = False, progress: Progress = quietly) -> dict[str, str]:
    """The text of each file, by its name. Only one person's steps are read at a time."""
    book = load_yaml(CODEBOOK.read_text("utf-8"))
    if not ids:
        del book["participants.csv"]["platform_id"]
    if review.simulated:
        book = {name: columns | {"simulated": SIMULATED} for name, columns in book.items()}
    parts = {name: [table_text([], list(columns))] for name, columns in book.items()}
    records = sorted(review.records, key=lambda r: r.person.pseudonym)  # hides who came first
    for record in progress(records, len(records), "Exporting"):
        pseudonym = "simulated-" * review.simulated + record.person.pseudonym
        mark = {"person": pseudonym, "simulated": review.simulated}
        for name, rows in _tables(review, record):
            text = table_text([{**row, **mark} for row in rows], list(book[name]))
            parts[name].append(text.partition("\n")[2])  # without the header
    entries = [
        {"file": name, "column": column, "meaning": meaning}
        for name, columns in book.items()
        for column, meaning in columns.items()
    ]
    return {name: "".join(parts[name]) for name in book} | {"codebook.csv": table_text(entries)}


def _tables(review: Review, record: Record) -> Iterator[tuple[str, Iterable[Row]]]:
    yield "participants.csv", [record.row()]
    if not (run := review.studies.run(record.person)):
        return
    if review.is_analysed(record):
        person = Person("", [run.preference], run.lessons("learning", "test"))
        yield "answers.csv", answer_rows([person])
    yield "steps.csv", _steps(run)
    yield "predictions.csv", _predictions(run)


def _steps(run: Run) -> Iterator[Row]:
    seconds = run.seconds()
    for step in run.answered():
        yield {
            "step": step.number,
            "phase": step.phase,
            "request": step.request,
            **policy_fields(step.policy),
            "model": step.model,
            "shown": step.shown,
            "response": step.answer,
            "seconds": round(seconds[step.number], 2),
        }


def _predictions(run: Run) -> Iterator[Row]:
    for made in run.predictions:
        yield {**made._asdict(), "own_answer": run.own.get(made.request)}
