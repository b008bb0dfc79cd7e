"""`leeway history`."""

from pathlib import Path
from typing import get_args

import click

from ...assistant.storage.history import EventKind, Filter, Record
from ...assistant.storage.wording import event_words, review_words
from ...policies import ANSWERS
from ..options import db_option, format_option, person_option
from ..output import note, print_rows
from ..person import existing_person

COLUMNS = (
    *("id", "at", "service", "purpose", "verdict", "rule", "reasons", "kind", "replaced"),
    "unconfirmed",  # so that a row keeps its mark if it is read as a policy
)


@click.command()
@click.argument("search", default="")
@click.option(
    "--overrule",
    type=(int, click.Choice(ANSWERS, case_sensitive=False)),
    metavar="ID ANSWER",
    help="Answer yes, maybe or no to the policy of one decision. Leeway learns from it.",
)
@click.option(
    "--events", is_flag=True, help="A line for each thing that happened, not each decision."
)
@click.option("--event", type=click.IntRange(1, 2**53), help="Only the decisions of this event.")
@click.option("--kind", type=click.Choice(get_args(EventKind)), help="Only this kind of event.")
@format_option
@person_option
@db_option
def command(
    search: str,
    overrule: tuple[int, str] | None,
    events: bool,
    event: int | None,
    kind: EventKind | None,
    output_format: str,
    person: str,
    db: Path | None,
) -> None:
    """List the decisions made for you, newest first, or overrule one."""
    me = existing_person(db, person)
    if overrule:
        note(review_words(me.overrule(*overrule), me.assistant.vocabulary))
        return
    rows: list[dict[str, object]]
    if events:
        rows = [
            {"event": one.id, "at": one.at, "kind": one.kind, "what": event_words(one)}
            for one in me.history.events(kind)
        ]
    else:
        rows = [*map(_row, me.history.records(Filter(search, kind, event=event)))]
    print_rows(rows, output_format, ("event", "at", "kind", "what") if events else COLUMNS)
    if not rows:
        note("No such decisions yet. `leeway decide FILE` makes them.")


def _row(record: Record) -> dict[str, object]:
    policy = record.policy
    values = record._asdict() | {"service": policy.service, "purpose": policy.purpose}
    values["unconfirmed"] = policy.unconfirmed
    return {name: values[name] for name in COLUMNS}
