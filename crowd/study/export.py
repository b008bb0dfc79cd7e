"""A study's data as tidy tables, with a codebook. Platform ids are left out unless asked for."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ...common.documents import load_yaml
from ...common.progress import Progress, quietly
from ...common.tables import table_text
from ...common.words import listing, slug
from ...datasets.answers import Person, answer_rows
from ...policies.fields import policy_fields
from .arms import Arm
from .effects import factors_of
from .file import StudyFile
from .run import Run
from .screening import Record, Screening

Row = Mapping[str, object]
Codebook = dict[str, dict[str, str]]  # Each file's columns, with their meanings.
CODEBOOK = Path(__file__).parent / "data" / "codebook.yaml"
SIMULATED = "Always yes. This is a rehearsal, and no real person gave these answers."


def export(screening: Screening, ids: bool = False, progress: Progress = quietly) -> dict[str, str]:
    """The text of each file, by its name. Only one person's steps are read at a time."""
    book = _codebook(screening, ids)
    parts = {name: [table_text([], list(columns))] for name, columns in book.items()}
    # The order of pseudonyms hides who came first.
    records = sorted(screening.records, key=lambda record: record.person.pseudonym)
    for record in progress(records, len(records), "Exporting"):
        prefix = "simulated-" if screening.simulated else ""
        shared = {
            "person": prefix + record.person.pseudonym,
            "condition": record.arm and record.arm.name,
            "simulated": screening.simulated,
        }
        for name, rows in _tables(screening, record):
            if name in book:
                text = table_text([{**row, **shared} for row in rows], list(book[name]))
                parts[name].append(text.partition("\n")[2])  # without the header
    entries = [
        {"file": name, "column": column, "meaning": meaning}
        for name, columns in book.items()
        for column, meaning in columns.items()
    ]
    return {name: "".join(parts[name]) for name in book} | {"codebook.csv": table_text(entries)}


def _codebook(screening: Screening, ids: bool) -> Codebook:
    """The files and columns that this study has a use for."""
    file, book = screening.project.file, load_yaml(CODEBOOK.read_text("utf-8"))
    arms = file.arms.values()
    has_own = any(arm.own_requests for arm in arms)
    is_used = {
        "platform_id": ids,
        "condition": file.conditions,
        "preference_except_data": file.preference == "stated",
        "point": file.scale,
        "item": has_own,
        "context": has_own,
        "reasons": any(arm.reasons for arm in arms),
        "responses.csv": has_own or file.scale or file.conditions,
        "questionnaire.csv": file.before or file.after,
        "predictions.csv": any(arm.models for arm in arms),
    }
    if file.scale:
        points = [f"{b.value} is “{b.label}” ({b.meaning})" for b in file.request_buttons]
        book["responses.csv"]["point"] += f" {listing(points)}."
    for arm in arms:
        for factor, levels in factors_of(arm).items():
            book["responses.csv"][_factor_column(factor)] = f"The level: {listing(levels, 'or')}."
    for question in (*file.before, *file.after):
        book["questionnaire.csv"][_question_column(question.name)] = question.text
    mark = {"simulated": SIMULATED} if screening.simulated else {}
    return {
        name: {key: text for key, text in columns.items() if is_used.get(key, True)} | mark
        for name, columns in book.items()
        if is_used.get(name, True)
    }


def _factor_column(factor: str) -> str:
    return f"factor_{slug(factor)}"


def _question_column(name: str) -> str:
    return f"question_{slug(name)}"


def _tables(screening: Screening, record: Record) -> Iterator[tuple[str, Iterable[Row]]]:
    """One participant's rows for each file. They are lazy, since a study may lack some files."""
    file: StudyFile = screening.project.file
    analysed = screening.is_analysed(record)
    yield "participants.csv", [record.row()]
    if replies := screening.studies.replies.of(record.person):
        cells = {_question_column(name): reply for name, reply in replies.items()}
        yield "questionnaire.csv", [{"analysed": analysed, **cells}]
    if not (run := screening.studies.steps.run(record.person)):
        return
    if analysed:
        person = Person("", run.preferences, run.answers("learning", "test"))
        yield "answers.csv", answer_rows([person])
        yield "responses.csv", _responses(file.arms[run.condition], run)
    yield "steps.csv", _steps(run)
    yield "predictions.csv", _predictions(run)


def _responses(arm: Arm, run: Run) -> Iterator[Row]:
    seconds, own = run.seconds(), arm.own_requests
    for step in run.first_steps:
        levels = own.levels(step.item) if own and step.item is not None else {}
        yield {
            "step": step.number,
            "item": None if step.item is None else step.item + 1,
            "point": step.point,
            "answer": step.answer,
            "accepted": int(step.answer == "yes"),
            "seconds": round(seconds[step.number], 2),
            **{_factor_column(factor): level for factor, level in levels.items()},
        }


def _steps(run: Run) -> Iterator[Row]:
    seconds = run.seconds()
    fields = {request: policy_fields(policy) for request, policy in run.policies.items()}
    for step in run.answered():
        request = {"request": step.request, **fields[step.request]}
        yield {
            "step": step.number,
            "phase": step.phase,
            **({} if step.phase == "summary" else request),
            "model": step.model,
            "shown": step.shown,
            "reasons": step.reasons,
            "response": step.answer,
            "point": step.point,
            "seconds": round(seconds[step.number], 2),
        }


def _predictions(run: Run) -> Iterator[Row]:
    for made in run.predictions:
        yield {**made._asdict(), "own_answer": run.first_answers.get(made.request)}
