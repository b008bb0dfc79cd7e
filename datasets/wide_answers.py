"""Wide tables, such as Qualtrics exports: a row for each person, a column for each request."""

from collections import Counter
from dataclasses import replace

from ..common.errors import LeewayError, at, quoted
from ..common.tables import YES, Header, find_header, read_rows
from ..common.words import count
from ..policies import Answer
from .answer_cells import AnswerReader, id_column, person_name, responses, unread_note
from .answers import AnswerTable, Person
from .column_file import ColumnFile


def parse_wide_table(text: str, columns: ColumnFile) -> AnswerTable:
    """Each row is a person of their own, even if it repeats another's id."""
    header = _header(text, columns)
    others = [name for name in header.columns if name not in columns.requests]
    who = columns.person or id_column(others)
    notes, reader = list(columns.notes), AnswerReader(columns.scale)
    people: list[Person] = []
    names: Counter[str] = Counter()
    silent = 0
    for line, row in responses(read_rows(text, header), notes):
        answers, groups = [], []
        for column, request in columns.requests.items():
            if answer := _answer(reader, row[column], line, column):
                answers.append((request.policy, answer))
                groups.append(request.block)
        if not answers:
            silent += 1
            continue
        name = person_name(row.get(who or "") or row.get("responseid") or f"row {len(people) + 1}")
        names[name.casefold()] += 1
        if names[name.casefold()] > 1:
            name = f"{name} (line {line})"
        simulated = row.get("simulated", "").casefold() in YES
        people.append(Person(name, [], answers, groups, simulated))
    if not people:
        raise LeewayError("holds no answers")

    notes.append(f"Each row is one person, known by {who or 'its number'}.")
    if repeated := [name for name, times in names.items() if times > 1]:
        notes.append(
            f"{count(len(repeated), 'id')} in more than one row, such as {quoted(repeated[0])}. "
            "Those rows are kept as different people."
        )
    if silent:
        notes.append(f"Skipped {count(silent, 'row')} without any answer.")
    unread = [name for name in others if name not in (who, "simulated")]
    return AnswerTable(people, [*notes, *reader.notes(), *unread_note(unread)])


def _answer(reader: AnswerReader, cell: str, line: int, column: str) -> Answer | None:
    """The place is added only to an error, since a table may have a million cells."""
    try:
        return reader.read(cell)
    except LeewayError:
        with at(f"line {line}, column {column}"):
            raise


def _header(text: str, columns: ColumnFile) -> Header:
    """Qualtrics lets two questions share a name. That matters only if the column file uses it."""
    wanted = {*columns.requests, *filter(None, [columns.person])}
    header = find_header(text, wanted.issubset)
    if header is None:
        partial = find_header(text, lambda names: not wanted.isdisjoint(names))
        missing = wanted.difference(partial.columns if partial else ())
        raise LeewayError(
            f"the column file names {count(len(missing), 'column')} that the table lacks, "
            f"such as {quoted(min(missing))}"
        )
    names: list[str] = []
    seen: Counter[str] = Counter()
    for name in header.columns:
        seen[name] += 1
        is_spare = name and seen[name] > 1 and name not in wanted
        names.append(f"{name} ({seen[name]})" if is_spare else name)
    return replace(header, columns=names)
