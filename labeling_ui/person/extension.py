"""The pages on the browser extension: installing, pairing, revoking, and a policy that it read."""

from flask import current_app, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...assistant.site_check import SiteCheck
from ...assistant.storage.pairing import Browser, Pairings
from ...common.errors import NotFoundError
from ..area import Area
from .current import me
from .policy import render_report
from .uploads import uploads

area = Area("extension", "owner", "/extension")


def pairings() -> Pairings:
    return current_app.extensions["pairings"]


@area.app_template_global()
def paired_browsers() -> list[Browser]:
    return pairings().browsers(me().id)


@area.get("")
def page() -> str:
    return render_template("extension/install.html")


@area.get("/preview/<key>")
def preview(key: str) -> str:
    """The full page on a policy that the person has not kept."""
    held = uploads().get(key)
    report = held and SiteCheck.read(me(), held.name, held.content).report
    if not report:
        raise NotFoundError("Leeway no longer holds that policy; check the site again")
    return render_report(report, stored=False)


@area.get("/pair/<code>")
def pair(code: str) -> str:
    return render_template("extension/pair.html", asking=pairings().waiting(code))


@area.post("/pair/<code>")
def confirm(code: str) -> ResponseReturnValue:
    pairings().confirm(code, me().id)
    flash("This browser is paired. Open any site and click Leeway's icon.")
    return redirect(url_for(".page"), 303)


@area.post("/browsers/<int:number>/revoke")
def revoke(number: int) -> ResponseReturnValue:
    pairings().revoke(number, me().id)
    flash("That browser's extension can no longer reach Leeway.")
    return redirect(url_for("data.page"), 303)
