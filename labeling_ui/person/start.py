"""Presets and caution."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from ...models import CAUTIONS
from ...policies.stated import presets
from ..area import Area
from .current import me, saved

area = Area("start", "owner")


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
