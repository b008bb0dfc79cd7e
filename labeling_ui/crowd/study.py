"""A participant's pages, from the first questions to the last."""

from collections.abc import Callable
from dataclasses import replace

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError, StorageError
from ...crowd.participants import Participant
from ...crowd.study.arms import model_words
from ...crowd.study.fitting import Fitter
from ...crowd.study.questionnaire import MAX_REPLY, IncompleteError
from ..area import kept_by_app
from ..cards import Card
from ..forms import preference_from
from .participant_session import answering, participant_area, render_page, studies

area = participant_area("study", "/study")
REFRESH = {"Refresh": "2"}
REPLY_FIELD = "reply-"  # A question's name follows, which may be that of another field.


@area.get("/<key>")
def step(key: str) -> ResponseReturnValue:
    """One address for every step, so a reload or the back button shows the open one."""
    person = answering(key, "study")
    turn = studies().steps.turn(person)
    if turn is None:
        part = studies().open_questions(person)
        return _questions(person, part) if part else _instructions(person)
    if turn.needs_fit:
        fitter = kept_by_app("fitter", lambda: Fitter(studies()))
        fitter.request(person)
    if turn.waiting:
        return _page("waiting", person), REFRESH
    return _page("step", person, turn=turn, model_words=model_words, translated=_translated)


@area.post("/<key>")
def answer(key: str) -> ResponseReturnValue:
    person = answering(key, "study")
    studies().answer(person, request.form.get("step", 0, int), request.form.get("answer", ""))
    return redirect(url_for(".step", key=key), 303)


@area.post("/<key>/begin")
def begin(key: str) -> ResponseReturnValue:
    person = answering(key, "study")
    arm = studies().seats.arm(person)
    try:
        if arm.preference == "stated":
            stated = preference_from(request.form, arm.vocabulary)
            studies().begin(person, stated, never=request.form.getlist("never"))
        else:
            studies().begin(person, studies().seats.preference(person))
    except StorageError:
        raise
    except LeewayError as error:
        return _instructions(person, str(error)), 400
    return redirect(url_for(".step", key=key), 303)


@area.post("/<key>/<any(before, after):part>")
def reply(key: str, part: str) -> ResponseReturnValue:
    person = answering(key, "study")
    try:
        studies().reply(person, part, _typed_replies())
    except IncompleteError as error:
        return _questions(person, part, error), 400
    return redirect(url_for(".step", key=key), 303)


def _translated(card: Card, translate: Callable[[str], str]) -> Card:
    lines = {
        translate(name): [(translate(words), marked) for words, marked in parts]
        for name, parts in card.lines.items()
    }
    return replace(card, lines=lines)


def _typed_replies() -> dict[str, str]:
    return {
        field.removeprefix(REPLY_FIELD): value
        for field, value in request.form.items()
        if field.startswith(REPLY_FIELD)
    }


def _questions(person: Participant, part: str, error: IncompleteError | None = None) -> str:
    problems = error.problems if error else {}
    page = {"typed": _typed_replies(), "prefix": REPLY_FIELD, "max_reply": MAX_REPLY}
    return _page("questions", person, part=part, problems=problems, **page)


def _instructions(person: Participant, error: str = "") -> str:
    arm, assigned = studies().seats.arm(person), studies().seats.preference(person)
    return _page("instructions", person, arm=arm, assigned=assigned, error=error)


def _page(name: str, person: Participant, **values: object) -> str:
    return render_page(f"study/{name}.html", person.project, participant=person, **values)
