"""All of one person's data as JSON, and back."""

import sqlite3
from typing import Any, get_args

from ..common.database import Database
from ..common.errors import LeewayError, quoted
from ..common.files import MEGABYTE
from ..policies import Policy
from ..policies.policy import as_answer, as_text, within_limits
from ..policies.services import Change, Kind, Succession
from ..sharing.releases import export_releases, import_releases
from .answer_log import Entry
from .history import Record
from .judge import VERDICTS
from .schema import SCHEMA
from .settings import Settings
from .store import StoredAssistant
from .watchlist import Request

VERSION = 2
MAX_BYTES = 500 * MEGABYTE  # ten vendor lists with their history take about 60


def export_person(me: StoredAssistant) -> dict[str, Any]:
    with me.db.transaction():
        return {
            "leeway_export": VERSION,
            "name": me.name,
            "settings": me.settings.to_dict(),
            "answers": [_plain(entry._asdict()) for entry in me.answers.entries()],
            "requests": [_plain(request._asdict()) for request in me.watchlist.requests()],
            "changes": {
                service: [_plain(change._asdict()) for change in changes]
                for service, changes in me.watchlist.changes().items()
            },
            "successions": [_plain(step._asdict()) for step in me.watchlist.successions()],
            "history": [_plain(record._asdict()) for record in reversed(me.history.records())],
            "releases": export_releases(me.db, me.id),
        }


def import_person(db: Database, plain: Any, name: str | None = None) -> StoredAssistant:
    """Load an export as a person of whom nothing is stored yet."""
    version = plain.get("leeway_export") if isinstance(plain, dict) else None
    if version is None:
        raise LeewayError("not an export from Leeway")
    if version not in (1, VERSION):
        raise LeewayError(f"an export of version {quoted(version)}; upgrade Leeway to load it")
    db.require(SCHEMA)
    try:
        with db.transaction():
            me = StoredAssistant(db, name or plain["name"])
            if not me.is_blank():
                raise LeewayError(f"{quoted(me.name)} already has data; delete that first")
            _load(me, plain)
            return me
    except (AttributeError, KeyError, OverflowError, TypeError, sqlite3.IntegrityError) as error:
        raise LeewayError(f"the export is damaged: {quoted(error)}") from error


def _load(me: StoredAssistant, plain: dict[str, Any]) -> None:
    me.answers.add(Entry(**_values(entry)) for entry in plain["answers"])
    me.watchlist.put(Request(**_values(request)) for request in plain["requests"])
    changes = plain["changes"].items()
    me.watchlist.put_changes({key: [Change(**_values(c)) for c in found] for key, found in changes})
    steps = plain["successions"] if plain["leeway_export"] > 1 else []
    me.watchlist.add_successions(Succession(**_values(step)) for step in steps)
    me.history.add(Record(**_values(record)) for record in plain["history"])
    import_releases(me.db, me.id, plain["releases"])
    me.configure(**vars(Settings.from_dict(plain["settings"])))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _plain(field) for name, field in value.items()}
    if isinstance(value, list):
        return [*map(_plain, value)]
    return value.to_dict() if isinstance(value, Policy) else value


def _values(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: READERS[name](value) for name, value in fields.items()}


def _policy(plain: Any) -> Policy:
    return within_limits(Policy.from_dict(plain))


READERS: dict[str, Any] = {
    **dict.fromkeys(["at", "rule", "service", "source"], lambda v: as_text("a field", v)),
    "id": lambda _: 0,
    "policy": _policy,
    "before": lambda plain: plain and _policy(plain),
    **dict.fromkeys(["also", "earlier"], lambda plain: [*map(_policy, plain)]),
    "answer": as_answer,
    "verdict": {verdict: verdict for verdict in VERDICTS}.__getitem__,
    "kind": {kind: kind for kind in get_args(Kind)}.__getitem__,
    "was_accepted": bool,
    "reasons": lambda plain: [*map(str, plain)],
}
