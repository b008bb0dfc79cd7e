"""Home: where the person stands, what to do next, and one box for any policy."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.overview import overview
from ...policies.stated import presets
from ..area import Area
from .current import me

area = Area("home", "owner")


@area.get("/")
def page() -> str:
    offered = presets(me().assistant.vocabulary)
    return render_template("person/home.html", now=overview(me()), presets=offered)


@area.post("/preset")
def preset() -> ResponseReturnValue:
    me().use_preset(request.form["name"])
    flash(f"You now have the {request.form['name']} rules. Check a policy to see them at work.")
    return redirect(url_for(".page"), 303)
