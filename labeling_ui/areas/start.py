"""Start: preferences, hard limits, presets and caution."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.assistant import QUESTIONS
from ...assistant.settings import rule_id
from ...common.errors import LeewayError
from ...models import CAUTIONS
from ...policies.stated import limits_from_fields, presets
from ..area import Area
from ..forms import fields_of, preference_from
from ..person import me, saved

area = Area("start", "owner", nav={"Start": "page"}, place=10)


@area.get("/")
def home() -> ResponseReturnValue:
    answered = len(me().assistant.answers)
    view = "learned.page" if answered >= QUESTIONS else "answer.page" if answered else "start.page"
    return redirect(url_for(view))


@area.get("/start")
def page(error: str = "") -> str:
    assistant = me().assistant
    offered = presets(assistant.vocabulary)
    return render_template(
        "person/start.html",
        assistant=assistant,
        presets=offered,
        cautions=CAUTIONS,
        blocking=me().blocking(assistant.preferences),
        rule_id=rule_id,
        error=error,
    )


@area.post("/start/<any(preference, limit):kind>")
def add(kind: str) -> ResponseReturnValue:
    try:
        if kind == "limit":
            review = me().state(limits_from_fields(fields_of(request.form)))
        else:
            review = me().state([preference_from(request.form, me().assistant.vocabulary)])
    except LeewayError as error:
        return page(str(error)), 400
    return saved(review, ".page")


@area.post("/start/remove")
def remove() -> ResponseReturnValue:
    gone = [rule for rule in me().settings.rules if rule_id(rule) == request.form["rule"]]
    return saved(me().state([], remove=gone), ".page")


@area.post("/start/withdraw")
def withdraw() -> ResponseReturnValue:
    ticked = request.form.getlist("answer", type=int)
    still_there = [one.id for one in me().answers.standing() if one.id in ticked]
    return saved(me().forget(*still_there), ".page")


@area.post("/start/preset")
def preset() -> ResponseReturnValue:
    return saved(me().use_preset(request.form["name"]), ".page")


@area.post("/start/caution")
def caution() -> ResponseReturnValue:
    return saved(me().configure(caution=request.form["caution"]), ".page")
