"""A participant's pages, from the instructions to the last rating."""

from functools import lru_cache

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError
from ...crowd.participants import Participant
from ...crowd.study.fitting import Fitter
from ...models import MODELS
from ..area import Area
from ..forms import preference_from
from ..guests import answering, studies

area = Area("study", "guest", "/study")
REFRESH = {"Refresh": "2"}
_fitter_of = lru_cache(maxsize=1)(Fitter)


@area.get("/<key>")
def step(key: str) -> ResponseReturnValue:
    """One address for every step, so a reload or the back button shows the open one."""
    person = answering(key, "study")
    turn = studies().turn(person)
    if turn is None:
        return _instructions(person)
    if turn.needs_fit:
        _fitter_of(studies()).request(person)
    page = {"participant": person, "file": person.project.file, "turn": turn}
    if turn.waiting:
        return render_template("study/waiting.html", **page), REFRESH
    return render_template("study/step.html", model_words=MODELS, **page)


@area.post("/<key>")
def answer(key: str) -> ResponseReturnValue:
    person = answering(key, "study")
    studies().answer(person, request.form.get("step", 0, int), request.form.get("answer", ""))
    return redirect(url_for(".step", key=key), 303)


@area.post("/<key>/begin")
def begin(key: str) -> ResponseReturnValue:
    person = answering(key, "study")
    file = person.project.file
    try:
        stated = preference_from(request.form, file.terms) if file.preference == "stated" else None
    except LeewayError as error:
        return _instructions(person, str(error)), 400
    studies().begin(person, stated or studies().assigned(person))
    return redirect(url_for(".step", key=key), 303)


def _instructions(person: Participant, error: str = "") -> str:
    file = person.project.file
    assigned = studies().assigned(person) if file.preference == "assigned" else None
    return render_template(
        "study/instructions.html", participant=person, file=file, assigned=assigned, error=error
    )
