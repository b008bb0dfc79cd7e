"""A respondent's pages: the level, then the questions. static/survey.js adds the noise."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import flash, request
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError, StorageError
from ...crowd.participants import Participant
from ...crowd.survey.respondent import NO_KEY, Respondent
from .participant_session import (
    answering,
    browser,
    holder,
    onward,
    participant_area,
    render_page,
    surveys,
)

area = participant_area("survey", "/p/<key>/survey")


@area.app_template_global()
def as_respondent(participant: Participant) -> Respondent:
    return Respondent(surveys(), participant, browser())


@area.get("")
def step(key: str) -> ResponseReturnValue:
    respondent = as_respondent(answering(key, "survey"))
    if reason := respondent.refusal():
        return _page("refused", respondent, why=reason, locked=reason == NO_KEY)
    level = respondent.level()
    if level is None:
        return _page("levels", respondent)
    return _page("questions", respondent, level=level)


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
    """The script sends its reports only after a 204. A 409 means that another draw came first."""
    respondent = as_respondent(answering(key, "survey"))
    if respondent.may_send(request.form["draw"], again="again" in request.form):
        return "", 204
    if holder(key).may_answer and not respondent.refusal():
        return "", 409
    return onward(key)


@area.post("/finish")
def finish_without_sending(key: str) -> ResponseReturnValue:
    as_respondent(answering(key, "survey")).finish_without_sending()
    return onward(key)


@area.post("/report")
def send(key: str) -> ResponseReturnValue:
    as_respondent(answering(key, "survey")).send(request.form.getlist("report", int))
    return onward(key)


def _page(name: str, respondent: Respondent, **values: object) -> str:
    values |= {"respondent": respondent, "participant": respondent.participant}
    return render_page(f"survey/{name}.html", respondent.project, **values)


@contextmanager
def _flashing() -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except LeewayError as error:
        flash(str(error), "error")
