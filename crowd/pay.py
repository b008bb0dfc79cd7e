"""The lists by which a researcher approves, rejects and pays people on a platform."""

import csv
import io
from collections.abc import Iterable, Sequence

from .participants import Participant
from .platforms import Platform

PayRow = Sequence[str]


def can_be_paid(person: Participant) -> bool:
    return bool(person.finished_at and person.platform_id)


def pay_rows(people: Iterable[Participant], which: str) -> list[PayRow]:
    """Approvals are rows of one id. Bonuses are rows of an id and an amount in whole units."""
    payable = filter(can_be_paid, people)
    if which == "approvals":
        return [[person.platform_id] for person in payable]
    return [[p.platform_id, f"{p.bonus:.2f}"] for p in payable if round(p.bonus, 2)]


def pay_text(platform: Platform, which: str, rows: Iterable[PayRow]) -> str:
    """The rows as the platform takes them: bare lines to paste, or a CSV file with a header."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header := platform.pay_headers.get(which):
        writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()
