"""Start: presets and caution."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.assistant import QUESTIONS
from ...models import CAUTIONS
from ...policies.stated import presets
from ..area import Area
from ..person import me, saved

area = Area("start", "owner", nav={"Start": "page"}, place=10)


@area.get("/")
def home() -> ResponseReturnValue:
    answered = len(me().assistant.answers)
    view = "rules.page" if answered >= QUESTIONS else "answer.page" if answered else "start.page"
    return redirect(url_for(view))


@area.get("/start")
def page() -> str:
    assistant = me().assistant
    offered = presets(assistant.vocabulary)
    return render_template(
        "person/start.html", assistant=assistant, presets=offered, cautions=CAUTIONS
    )


@area.post("/start/preset")
def preset() -> ResponseReturnValue:
    return saved(me().use_preset(request.form["name"]), ".page")


@area.post("/start/caution")
def caution() -> ResponseReturnValue:
    return saved(me().configure(caution=request.form["caution"]), ".page")
