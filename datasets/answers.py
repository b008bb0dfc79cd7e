"""Tables of answers: Leeway's policy columns, `answer`, and optionally who gave it."""

import random
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path

from ..common.errors import LeewayError, at, quoted
from ..common.files import read_bytes
from ..common.grid import text_of
from ..common.tables import YES, find_header, read_rows
from ..policies import ANSWERS, Answer, Policy, Preference, fields
from ..policies.order import longest
from ..policies.policy import NO_PURPOSE
from ..policies.preference import ANY_DATA
from ..policies.stated import preference_from_fields

Answers = Sequence[tuple[Policy, Answer]]
Cells = tuple[tuple[str, str], ...]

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
SPELLINGS = {word: answer for answer in ANSWERS for word in (answer, answer[0])}
SPELLINGS |= {"true": "yes", "false": "no"}  # what a spreadsheet may make of yes and no
WHO = ("person", "participant", "respondent", "worker", "user")
PERSON_COLUMNS = (*(who + end for who in WHO for end in ("", "_id", "_name")), "name")
SERVICE_LIKE = {"name", "app", "company", "provider", "vendor", "website", "app_name"}


@dataclass(frozen=True)
class Person:
    """One person's answers, oldest first. The name is empty where a table gives none."""

    name: str
    preferences: list[Preference] = field(default_factory=list)
    answers: list[tuple[Policy, Answer]] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)  # answers that share one are held out together
    simulated: bool = False

    def split(self, fold: int, folds: int = FOLDS) -> tuple[Answers, Answers]:
        """The answers to learn from and those held out. Each is held out in one of the folds."""
        groups = self.groups or [str(policy.to_dict()) for policy, _ in self.answers]
        names = sorted(set(groups))
        random.Random(self.name).shuffle(names)
        held = set(names[fold::folds])
        pairs = list(zip(self.answers, groups, strict=True))
        return [a for a, g in pairs if g not in held], [a for a, g in pairs if g in held]


def read_answers(path: str | Path) -> list[Person]:
    """Everyone in a CSV file of answers, in the order in which they first appear."""
    with at(path):
        return parse_answers(text_of(read_bytes(path)))


def parse_answers(text: str) -> list[Person]:
    header = find_header(text, lambda names: "answer" in names and len(set(names) - {""}) > 2)
    if header is None:
        raise LeewayError("no header row with the columns purpose, data and answer")
    named = "service" in map(fields.field_name, header.columns)
    if not named and (unclear := SERVICE_LIKE.intersection(header.columns)):
        raise LeewayError(
            f"line {header.line}: call the column {min(unclear)} either service or person"
        )
    who = next((name for name in PERSON_COLUMNS if name in header.columns), "person")
    people: dict[str, Person] = {}
    for line, row in read_rows(text, header):
        with at(f"line {line}"):
            name = " ".join(unicodedata.normalize("NFKC", row.pop(who, "")).split())
            simulated = row.pop("simulated", "").casefold() in YES
            person = people.setdefault(name.casefold(), Person(name, simulated=simulated))
            if "" in people and len(people) > 1:
                raise LeewayError("some rows name a person and others do not; name one in each")
            _add(person, row)
    if not people:
        raise LeewayError("holds no answers")
    return list(people.values())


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


def _add(person: Person, row: dict[str, str]) -> None:
    said, group = row.pop("answer"), row.pop("block", None)
    stated = {name[len(PREFIX) :]: row.pop(name) for name in list(row) if name.startswith(PREFIX)}
    if any(stated.values()):
        with at("preference"):
            if (wish := _preference(tuple(stated.items()))) not in person.preferences:
                person.preferences.append(wish)
    policy = _policy(tuple(row.items()))
    empty = policy.purpose == NO_PURPOSE and not (policy.data or policy.service)
    if empty and not said and any(stated.values()):
        return
    if empty:
        raise LeewayError("no policy: the row has no service, purpose or data")
    if (answer := SPELLINGS.get(said.casefold().rstrip(".!"))) is None:
        raise LeewayError(f"an answer is yes, maybe or no (or y, m, n), not {quoted(said)}")
    person.answers.append((policy, answer))
    if group is not None:
        person.groups.append(group or str(policy.to_dict()))


@lru_cache(maxsize=4096)  # many people answer the same questions
def _policy(cells: Cells) -> Policy:
    return fields.policy_from_fields(dict(cells))


@lru_cache(maxsize=4096)  # it stands in each of a person's rows
def _preference(cells: Cells) -> Preference:
    return preference_from_fields(dict(cells))


def _preference_fields(wish: Preference) -> dict[str, str]:
    days = longest(wish.retention_days)
    data = wish.data or {ANY_DATA}
    terms = Policy(wish.service or "", wish.purpose, data, days, wish.third_party)
    cells = fields.policy_fields(terms) | {"level": str(wish.level or "")}
    cells["except_data"] = "|".join(sorted(wish.except_data))
    return {PREFIX + name: cells[name] for name in PREFERENCE_FIELDS}
