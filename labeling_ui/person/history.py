"""History: what Leeway handed out and withdrew, and the decisions behind each event."""

from typing import Any, get_args

from flask import render_template, request
from flask.typing import ResponseReturnValue

from ...assistant.deciding.judge import VERDICTS
from ...assistant.storage.history import EventKind, Filter
from ...assistant.storage.wording import event_words
from ..area import Area
from ..pages import Page, window
from .current import me, saved

area = Area("history", "owner")
ON_A_PAGE = 25
PLACE = ("text", "kind", "verdict", "event", "page")


def _filter() -> Filter:
    kind, verdict = request.args.get("kind"), request.args.get("verdict")
    event = request.args.get("event", type=int)
    return Filter(
        text=request.args.get("text", "").strip(),
        kind=next((known for known in get_args(EventKind) if known == kind), None),
        verdict=next((known for known in VERDICTS if known == verdict), None),
        event=event if event and 0 < event < 2**53 else None,
    )


@area.get("/history")
def page() -> str:
    """The events or, once the person searches or opens one, single decisions."""
    history, wanted = me().history, _filter()
    if wanted == Filter(kind=wanted.kind):
        number, pages = window(history.count_events(wanted.kind), ON_A_PAGE)
        events = history.events(wanted.kind, ON_A_PAGE, (number - 1) * ON_A_PAGE)
        return render_template(
            "person/history.html",
            wanted=wanted,
            page=Page(events, number, pages),
            event_words=event_words,
        )
    total = history.count(wanted)
    number, pages = window(total, ON_A_PAGE)
    records = history.records(wanted, ON_A_PAGE, (number - 1) * ON_A_PAGE)
    return render_template(
        "person/history_decisions.html",
        assistant=me().assistant,
        wanted=wanted,
        page=Page(records, number, pages),
        today=me().assistant.decide_many(record.policy for record in records),
        total=total,
        place=_place(),
    )


@area.post("/history/<int:record>")
def overrule(record: int) -> ResponseReturnValue:
    return saved(me().overrule(record, request.form["answer"]), ".page", **_place())


def _place() -> dict[str, Any]:
    return {name: request.args[name] for name in PLACE if request.args.get(name)}
