"""A respondent's pages: the level, then the questions. static/survey.js adds the noise."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError, StorageError
from ...crowd.participants import Participant
from ...crowd.survey.respondent import NO_KEY, Respondent
from ..area import Area
from ..guests import answering, browser, holder, onward, surveys

area = Area("survey", "guest", "/p/<key>/survey")


@area.app_template_global()
def as_respondent(participant: Participant) -> Respondent:
    return Respondent(surveys(), participant, browser())


@area.get("")
def step(key: str) -> ResponseReturnValue:
    respondent = as_respondent(answering(key, "survey"))
    page = {"respondent": respondent, "participant": respondent.participant}
    if reason := respondent.refusal():
        return render_template("survey/refused.html", why=reason, locked=reason == NO_KEY, **page)
    if (level := respondent.level()) is None:
        return render_template("survey/levels.html", **page)
    return render_template("survey/questions.html", level=level, **page)


@area.post("/key")
def prove(key: str) -> ResponseReturnValue:
    with _flashing():
        surveys().owners.prove(holder(key).identity, browser(), request.form.get("key", ""))
    return onward(key)


@area.post("/level")
def pick(key: str) -> ResponseReturnValue:
    with _flashing():
        as_respondent(answering(key, "survey")).pick(request.form.get("level", -1, int))
    return onward(key)


@area.post("/draw")
def may_send(key: str) -> ResponseReturnValue:
    """The script sends its reports only after a 204."""
    respondent = as_respondent(answering(key, "survey"))
    if respondent.refusal():
        return onward(key)
    return "", 204 if respondent.may_send(request.form["draw"]) else 409


@area.post("/report")
def send(key: str) -> ResponseReturnValue:
    as_respondent(answering(key, "survey")).send(request.form.getlist("report", int))
    return onward(key)


@contextmanager
def _flashing() -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except LeewayError as error:
        flash(str(error), "error")
