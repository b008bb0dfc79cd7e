"""Long tables of answers: Leeway's policy columns, `answer`, and optionally who gave it."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..common.errors import LeewayError, at, quoted
from ..common.files import read_bytes
from ..common.grid import text_of
from ..common.tables import YES, Header, find_header, read_rows
from ..common.words import count
from ..policies import Answer, Policy, Preference, fields
from ..policies.order import longest
from ..policies.preference import ANY_DATA
from ..policies.stated import preference_from_fields
from .answer_cells import (
    QUALTRICS_COLUMNS,
    AnswerReader,
    id_column,
    person_name,
    responses,
    unread_note,
)
from .column_file import CONDITION, ColumnFile, is_empty, is_policy_column, policy_of_row

Answers = Sequence[tuple[Policy, Answer]]

FOLDS = 5
PREFIX = "preference_"
PREFERENCE_FIELDS = (
    "service",
    "purpose",
    "data",
    "retention_days",
    "third_party",
    "level",
    "except_data",
)
COLUMNS = ("person", *fields.COLUMNS, "answer", *(PREFIX + name for name in PREFERENCE_FIELDS))
OWN_COLUMNS = ("answer", "block", "simulated")
ID_LIKE = re.compile(r".*id|(.*_)?(code|nr|number|email)")
SERVICE_LIKE = {"name", "app", "company", "provider", "vendor", "website", "app_name"}


@dataclass(frozen=True)
class Person:
    """One person's answers, oldest first. The name is empty where a table gives none."""

    name: str
    preferences: list[Preference] = field(default_factory=list)
    answers: list[tuple[Policy, Answer]] = field(default_factory=list)
    # One for each answer, or none. Answers in the same group are held out together.
    groups: list[str] = field(default_factory=list)
    simulated: bool = False

    def split(self, fold: int, folds: int = FOLDS) -> tuple[Answers, Answers]:
        """The answers to learn from and those held out. Each is held out in one of the folds."""
        groups = self.groups or [str(policy.to_dict()) for policy, _ in self.answers]
        names = sorted(set(groups))
        random.Random(self.name).shuffle(names)
        held = set(names[fold::folds])
        pairs = list(zip(self.answers, groups, strict=True))
        return [a for a, g in pairs if g not in held], [a for a, g in pairs if g in held]


class AnswerTable(NamedTuple):
    """The people are in the order in which they first appear."""

    people: list[Person]
    notes: list[str]  # Sentences on whatever was skipped, assumed or not read.


def read_answers(path: str | Path) -> list[Person]:
    """Everyone in a long table. To show its notes to someone, use `read_long_table`."""
    return read_long_table(path).people


def parse_answers(text: str) -> list[Person]:
    return parse_long_table(text).people


def read_long_table(path: str | Path) -> AnswerTable:
    with at(path):
        return parse_long_table(text_of(read_bytes(path)))


def parse_long_table(text: str, columns: ColumnFile | None = None) -> AnswerTable:
    header = find_header(text, lambda names: "answer" in names and len(set(names) - {""}) > 2)
    if header is None:
        raise LeewayError(
            "no header row with the columns purpose, data and answer; for a table with a column "
            "for each request, give `leeway evaluate` a column file with --columns"
        )
    table = _LongTable(header, columns or ColumnFile())
    for line, row in responses(read_rows(text, header), table.notes):
        with at(f"line {line}"):
            table.add(row)
    return table.finish()


def answer_rows(people: Iterable[Person]) -> Iterator[dict[str, str]]:
    """Rows under `COLUMNS`. A preference stands beside every answer; several take turns."""
    for person in people:
        wishes = list(map(_preference_fields, person.preferences))
        if wishes:
            wishes = [wishes[n % len(wishes)] for n in range(max(len(wishes), len(person.answers)))]
        answers = [
            fields.policy_fields(policy) | {"answer": said} for policy, said in person.answers
        ]
        for answer, wish in zip_longest(answers, wishes, fillvalue=dict[str, str]()):
            yield dict.fromkeys(COLUMNS, "") | {"person": person.name} | answer | wish


class _LongTable:
    """A long table while it is being read."""

    def __init__(self, header: Header, columns: ColumnFile) -> None:
        names = [name for name in header.columns if name]
        with at(f"line {header.line}"):
            self.who = _person_column(names, columns.person)
            self.stated = [name for name in names if name.startswith(PREFIX)]
            rest = [name for name in names if name not in (self.who, *OWN_COLUMNS, *self.stated)]
            self.fields = list(filter(is_policy_column, rest))
            self.unread = [name for name in rest if not is_policy_column(name)]
            # This refuses a misspelt field, which would lose part of each policy.
            fields.field_keys(tuple(name for name in rest if name not in QUALTRICS_COLUMNS))
        self.other_id = id_column([name for name in self.unread if name != "name"])
        self.notes = list(columns.notes)
        self.reader = AnswerReader(columns.scale)
        self.people: dict[str, Person] = {}
        self.seen_preferences: set[tuple[str, Preference]] = set()
        # For each person, the spellings of their name, each with the other id beside it.
        self.identities: dict[str, set[tuple[str, str]]] = defaultdict(set)
        self.unread_values: dict[str, list[str]] = {name: [] for name in self.unread}
        # Many people answer the same requests, and a preference stands in each of its rows.
        self._policy = cache(lambda cells: policy_of_row(dict(cells)))
        self._preference = cache(lambda cells: preference_from_fields(dict(cells)))

    def add(self, row: dict[str, str]) -> None:
        person = self._person(row)
        stated = tuple((name.removeprefix(PREFIX), row[name]) for name in self.stated)
        has_preference = any(cell for _, cell in stated)
        if has_preference:
            with at("preference"):
                preference = self._preference(stated)
            if (person.name, preference) not in self.seen_preferences:
                self.seen_preferences.add((person.name, preference))
                person.preferences.append(preference)
        policy = self._policy(tuple((name, row[name]) for name in self.fields))
        if is_empty(policy):
            if has_preference and not row["answer"]:
                return
            raise LeewayError("no policy: the row has no service, purpose or data")
        if answer := self.reader.read(row["answer"]):
            person.answers.append((policy, answer))
            if "block" in row:
                person.groups.append(row["block"] or str(policy.to_dict()))

    def finish(self) -> AnswerTable:
        people = [person for person in self.people.values() if person.answers or person.preferences]
        if not people:
            raise LeewayError("holds no answers")
        notes = [*self.notes, *self.reader.notes()]
        if self.who is None and self.unread:
            self._refuse_unknown_ids()
            notes.append("No column is known to name people, so all rows are one person's.")
        if merged := [key for key, found in self.identities.items() if key and len(found) > 1]:
            differs = f"spelling or {self.other_id}" if self.other_id else "spelling"
            notes.append(
                f"{count(len(merged), 'person', 'people')}, such as {quoted(merged[0])}, had rows "
                f"with the same {self.who} but another {differs}. Each counts as one person."
            )
        if CONDITION in self.fields:
            notes.append("The column condition is read as a fact in each request's context.")
        return AnswerTable(people, [*notes, *unread_note(self.unread)])

    def _person(self, row: dict[str, str]) -> Person:
        name = person_name(row[self.who]) if self.who else ""
        if self.who is None:
            for column, values in self.unread_values.items():
                values.append(row[column])
        # Qualtrics' ids differ by their letter case. Names and e-mail addresses do not.
        key = name if self.who == "responseid" else name.casefold()
        if key not in self.people:
            self.people[key] = Person(name, simulated=row.get("simulated", "").casefold() in YES)
        if "" in self.people and len(self.people) > 1:
            raise LeewayError("some rows name a person and others do not; name one in each")
        self.identities[key].add((name, row[self.other_id] if self.other_id else ""))
        return self.people[key]

    def _refuse_unknown_ids(self) -> None:
        """A column that is named like an id, and whose values recur, may well name people."""
        for column, values in self.unread_values.items():
            if ID_LIKE.fullmatch(column) and 1 < len(set(values)) < len(values):
                raise LeewayError(
                    f"the column {column} may say who answered; if so, call it person, and if "
                    "not, add a column person with the same name in each row"
                )


def _person_column(names: Sequence[str], stated: str | None) -> str | None:
    if stated and stated not in names:
        raise LeewayError(f"there is no column {quoted(stated)}, which the column file names")
    has_service = "service" in map(fields.field_name, names)
    if not has_service and (unclear := SERVICE_LIKE.intersection(names) - {stated}):
        raise LeewayError(f"call the column {min(unclear)} either service or person")
    return stated or id_column(names)


def _preference_fields(wish: Preference) -> dict[str, str]:
    days = longest(wish.retention_days)
    data = wish.data or {ANY_DATA}
    terms = Policy(wish.service or "", wish.purpose, data, days, wish.third_party)
    cells = fields.policy_fields(terms) | {"level": str(wish.level or "")}
    cells["except_data"] = "|".join(sorted(wish.except_data))
    return {PREFIX + name: cells[name] for name in PREFERENCE_FIELDS}
