"""The people whom a collector pays: their levels, their homes' readings and their payouts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from ...common.errors import LeewayError, at, quoted
from ...common.files import read_bytes
from ...common.grid import text_of
from ...common.numbers import parse_number
from ...common.tables import read_table
from ...common.words import slug
from ..levels import check_level
from ..meters import Export
from ..readings import Readings

PAYOUT_COLUMNS = ("person", "level", "payout")


def read_levels(path: Path) -> dict[str, int]:
    """Each person's level, from a table with the columns person and level."""
    levels: dict[str, int] = {}
    with at(path):
        for line, row in read_table(text_of(read_bytes(path)), ["person", "level"]):
            with at(f"line {line}"):
                if not row["person"] or row["person"] in levels:
                    raise LeewayError(f"the person {quoted(row['person'])} is blank or repeated")
                levels[row["person"]] = check_level(parse_number(row["level"]))
    return levels


def homes_of(people: Iterable[str], export: Export) -> list[Readings]:
    """The home with each person's name. Failing an exact match, letter case is ignored."""
    exact = dict(zip(export.names, export.homes, strict=True))
    known = {slug(name): home for name, home in exact.items()} | exact
    homes = []
    for name in people:
        key = name if name in known else slug(name)
        if key not in known:
            raise LeewayError(f"the file of readings has no home called {quoted(name)}")
        homes.append(known[key])
    return homes


def payout_rows(levels: Mapping[str, int], cents: Sequence[int]) -> Iterator[dict[str, object]]:
    """A row under PAYOUT_COLUMNS for each person, with the payout in whole units of money."""
    for (name, level), amount in zip(levels.items(), cents, strict=True):
        yield {"person": name, "level": level, "payout": Decimal(amount).scaleb(-2)}
