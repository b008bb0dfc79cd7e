"""A respondent's pages: the level, then the questions. static/survey.js adds the noise."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError, StorageError
from ...crowd.participants import Participant
from ...crowd.survey.ledger import Account
from ...crowd.survey.respondent import Respondent
from ..area import Area
from ..guests import answering, surveys

area = Area("survey", "guest", "/p/<key>/survey")


@area.app_template_global()
def privacy_account(participant: Participant) -> Account:
    return surveys().ledger.account(participant.identity)


@area.get("")
def step(key: str) -> ResponseReturnValue:
    respondent = Respondent(surveys(), answering(key, "survey"))
    if not respondent.admit():
        return _onward(key)
    page = {"participant": respondent.participant, "design": respondent.design}
    if (level := respondent.level()) is None:
        return render_template("survey/levels.html", offers=respondent.offers(), **page)
    return render_template("survey/questions.html", level=level, **page)


@area.post("/level")
def pick(key: str) -> ResponseReturnValue:
    try:
        Respondent(surveys(), answering(key, "survey")).pick(request.form.get("level", -1, int))
    except StorageError:
        raise
    except LeewayError as error:
        flash(str(error), "error")
    return _onward(key)


@area.post("/report")
def send(key: str) -> ResponseReturnValue:
    Respondent(surveys(), answering(key, "survey")).send(request.form.getlist("report", int))
    return _onward(key)


def _onward(key: str) -> ResponseReturnValue:
    return redirect(url_for("join.own_page", key=key), 303)
