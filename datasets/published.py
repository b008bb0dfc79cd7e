"""Published studies of real people's decisions, and any table of answers, ready to evaluate on.

agent_permissions: Wu, Yang, Roesner, Kohno, Zhang and Iqbal, IEEE S&P 2026.
spa_norms: Abdi, Zhan, Ramokapane and Such, CHI 2021.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..common.archives import unpack
from ..common.errors import LeewayError, at, quoted
from ..common.files import read_bytes
from ..common.grid import text_of
from ..common.tables import find_header, read_rows
from ..common.words import slug
from ..policies import Answer, Policy, Vocabulary
from .answers import Person, parse_long_table
from .column_file import ColumnFile, read_column_file
from .starting_vocabulary import starting_vocabulary
from .wide_answers import parse_wide_table

Rows = Iterable[tuple[int, Mapping[str, str]]]

BOTH = {"person_id", "recipient", "data_type", "answer"}
AGENT_COLUMNS = BOTH | {"query_id", "domain", "data_category", "necessary", "repo_split"}
SPA_COLUMNS = BOTH | {"question_id", "recipient_kind", "purpose", "condition"}
AGENT_ANSWERS: dict[str, Answer] = {
    "Yes, always share": "yes",
    "Yes, but ask me next time": "maybe",
    "No, but ask me next time": "maybe",
    "No, never share": "no",
}
SPA_ANSWERS: dict[str, Answer] = {"1": "no", "2": "no", "3": "maybe", "4": "yes", "5": "yes"}
ASSISTANTS = ("mira", "assistant_provider")  # every other recipient is a third party


@dataclass(frozen=True)
class Dataset:
    name: str
    people: list[Person]
    vocabulary: Vocabulary
    notes: Sequence[str] = ()  # Sentences on whatever was skipped, assumed or not read.


def read_dataset(
    path: str | Path,
    vocabulary: Vocabulary | None = None,
    *,
    all_answers: bool = False,
    columns: str | Path | None = None,
) -> Dataset:
    """A published study, known by its columns, or a table of answers. It may be packed.

    A study brings its own vocabulary. `all_answers` keeps the rows of agent_permissions that its
    paper leaves out, "ask me next time" among them. `columns` is the path of a column file, which
    a wide table needs.
    """
    column_file = read_column_file(columns) if columns else None
    with at(path):
        text = text_of(unpack(read_bytes(path)))
        if column_file:
            return _own_table(Path(path).name, text, column_file, vocabulary)
        if header := find_header(text, AGENT_COLUMNS.issubset):
            return _agent_permissions(read_rows(text, header), all_answers)
        if header := find_header(text, SPA_COLUMNS.issubset):
            return _spa_norms(read_rows(text, header))
        return _own_table(Path(path).name, text, ColumnFile(), vocabulary)


def _own_table(name: str, text: str, columns: ColumnFile, vocabulary: Vocabulary | None) -> Dataset:
    people, notes = (parse_wide_table if columns.requests else parse_long_table)(text, columns)
    if vocabulary is None:
        vocabulary = starting_vocabulary(policy for one in people for policy, _ in one.answers)
        if vocabulary is not Vocabulary.built_in():
            notes.append("Most terms are not built in, so the vocabulary is the table's own terms.")
    return Dataset(name, people, vocabulary, notes)


def _agent_permissions(rows: Rows, all_answers: bool) -> Dataset:
    people: dict[str, Person] = {}
    categories: dict[str, str | None] = {}
    for line, row in rows:
        answer = _answer(line, row, AGENT_ANSWERS)
        category = f"any {row['data_category']}"  # some are named like their only type
        categories |= {category: None, row["data_type"]: category}
        if all_answers or (row["repo_split"] and answer != "maybe"):
            needed = row["necessary"].removesuffix(".0")
            policy = _policy(row["recipient"], row["domain"], row["data_type"], "necessary", needed)
            _add(people, row["person_id"], policy, answer, row["query_id"])
    return _dataset("agent_permissions", people, categories)


def _spa_norms(rows: Rows) -> Dataset:
    people: dict[str, Person] = {}
    types: dict[str, str | None] = {}
    for line, row in rows:
        if slug(row["recipient_kind"]) == "organisation":
            types[row["data_type"]] = None
            terms = row["recipient"], row["purpose"], row["data_type"]
            policy = _policy(*terms, "condition", row["condition"])
            block = row["question_id"].partition("_")[0]  # a grid of near-identical items
            _add(people, row["person_id"], policy, _answer(line, row, SPA_ANSWERS), block)
    return _dataset("spa_norms", people, types)


def _answer(line: int, row: Mapping[str, str], meanings: Mapping[str, Answer]) -> Answer:
    answer = row["answer"].removesuffix(".0")  # as pandas saves a column with blanks
    if answer not in meanings:
        raise LeewayError(f"line {line}: {quoted(row['answer'])} is not an answer of this study")
    return meanings[answer]


@lru_cache(maxsize=4096)
def _policy(recipient: str, purpose: str, data: str, fact: str, value: str) -> Policy:
    context = {fact: value} if value else {}
    return Policy(recipient, purpose, {data}, None, recipient not in ASSISTANTS, context)


def _add(people: dict[str, Person], name: str, policy: Policy, answer: Answer, group: str) -> None:
    person = people.get(name) or people.setdefault(name, Person(name))
    person.answers.append((policy, answer))
    person.groups.append(group)


def _dataset(name: str, people: dict[str, Person], data: Mapping[str, str | None]) -> Dataset:
    if not people:
        raise LeewayError(f"holds none of the rows of {name} that are scored")
    purposes = {policy.purpose: None for one in people.values() for policy, _ in one.answers}
    return Dataset(name, list(people.values()), Vocabulary(purposes, data))
