"""What long and wide tables of answers have in common: their rows, ids and answer cells."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache

from ..common.errors import LeewayError, quoted
from ..common.numbers import parse_number
from ..common.words import count, listing, normalized, slug
from ..policies import ANSWERS, Answer
from .scales import FIVE_POINTS

Rows = Iterable[tuple[int, dict[str, str]]]

WORDS: dict[str, Answer] = {word: answer for answer in ANSWERS for word in (answer, answer[0])}
WORDS |= {"true": "yes", "false": "no"}  # A spreadsheet may turn yes and no into these.
NUMBERS: dict[str, Answer] = {"1": "no", "2": "no", "3": "maybe", "4": "yes", "5": "yes"}
BLANKS = ("", "na", "n/a", "nan", "-99")  # Qualtrics can write -99 for a skipped question.

WHO = ("person", "participant", "respondent", "worker", "user", "subject")
# Best first. Names are compared without their spaces and underscores.
ID_COLUMNS = (
    *(who + ending for who in WHO for ending in ("", "id", "name")),
    *("prolificpid", "prolificid", "pid", "mwid", "mturkid", "surveycode", "sonaid"),
    *("responseid", "assignmentid", "name"),
)
# The columns that Qualtrics adds to every export.
QUALTRICS_COLUMNS = frozenset([
    "startdate", "enddate", "status", "ipaddress", "progress", "duration_(in_seconds)", "finished",
    "recordeddate", "responseid", "recipientlastname", "recipientfirstname", "recipientemail",
    "externalreference", "locationlatitude", "locationlongitude", "distributionchannel",
    "userlanguage",
])  # fmt: skip
# The values of its column Status, as words and as numbers, for rows that no participant gave.
NOT_RESPONSES = re.compile(r".*(preview|test|spam).*|1|2|8|9|12|17")
MAX_NAMED = 30  # columns in one note


def id_column(columns: Collection[str]) -> str | None:
    """The column that says who answered, among slugs."""
    by_letters = {column.replace("_", ""): column for column in columns}
    return next((by_letters[name] for name in ID_COLUMNS if name in by_letters), None)


def person_name(cell: str) -> str:
    return " ".join(normalized("NFKC", cell).split())


def unread_note(columns: Iterable[str]) -> list[str]:
    """A note that names the columns that are not read, if there are any."""
    unread = [column for column in columns if column]
    own = [column for column in unread if column not in QUALTRICS_COLUMNS]
    names = own[:MAX_NAMED] if len(unread) - len(own) > 3 else unread[:MAX_NAMED]
    if len(names) < len(unread):
        rest = "more" if len(own) > MAX_NAMED else "of Qualtrics' own"
        names.append(f"{len(unread) - len(names):,} {rest}")
    return [f"Columns not read: {listing(names)}."] if unread else []


def responses(rows: Rows, notes: list[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows without Qualtrics' extra header rows, and without its previews, tests and spam."""
    rows, skipped = iter(rows), 0
    first_two = [row for _, row in zip(range(2), rows, strict=False)]
    for place in reversed(range(len(first_two))):
        if _is_extra_header(first_two[place][1]):
            del first_two[: place + 1]
            break
    for part in (first_two, rows):
        for line, row in part:
            if "responseid" in row and NOT_RESPONSES.fullmatch(row.get("status", "").casefold()):
                skipped += 1
            else:
                yield line, row
    if skipped:
        notes.append(f"Skipped {count(skipped, 'row')} that Qualtrics marks as a preview or spam.")


def _is_extra_header(row: Mapping[str, str]) -> bool:
    """Qualtrics follows the names with the questions' texts, and then with ids in JSON."""
    if any(cell.startswith('{"ImportId"') for cell in row.values()):
        return True
    spelt_out = (row.get(name, "") for name in ("responseid", "startdate"))
    return any(slug(cell).replace("_", "") in QUALTRICS_COLUMNS for cell in spelt_out)


class AnswerReader:
    """Reads answer cells, and keeps count of what it had to skip or assume."""

    def __init__(self, scale: Mapping[str, Answer] | None = None) -> None:
        self.is_stated = scale is not None
        self.meanings = {_spelling(label): means for label, means in (scale or FIVE_POINTS).items()}
        if scale is None:
            self.meanings |= WORDS
        if scale in (None, FIVE_POINTS):
            self.meanings |= NUMBERS
        self._seen: Counter[str] = Counter()

    def read(self, cell: str) -> Answer | None:
        """None for a blank."""
        word = _spelling(cell)
        self._seen[word] += 1
        if word in self.meanings or word in BLANKS:
            return self.meanings.get(word)
        if self.is_stated:
            raise LeewayError(f"{quoted(cell)} is not on the scale that the column file gives")
        raise LeewayError(
            f"an answer is yes, maybe or no (or y, m, n), or 1 to 5, not {quoted(cell)}; for "
            "another scale, say what each point means under `scale` in a column file"
        )

    def notes(self) -> list[str]:
        """Call it after the last cell. It refuses numbers that may not be a scale of five."""
        notes = []
        numbers = self._seen.keys() & NUMBERS.keys()
        if numbers and not self.is_stated:
            if max(numbers) < "4":
                raise LeewayError(
                    f"no answer is above {max(numbers)}, so the numbers may not be a scale of 1 to "
                    "5; write yes, maybe and no, or give their `scale` in a column file"
                )
            notes.append("Answers of 1 and 2 are read as no, 3 as maybe, and 4 and 5 as yes.")
        if blanks := sum(self._seen[word] for word in BLANKS if word not in self.meanings):
            notes.append(f"Skipped {count(blanks, 'blank answer')}.")
        return notes


@lru_cache(maxsize=256)
def _spelling(cell: str) -> str:
    """One spelling for a label, and for a number: a table with blanks may hold 4 as 4.0."""
    try:
        return f"{parse_number(cell):g}"
    except LeewayError:
        return " ".join(cell.casefold().split()).rstrip(".!")
