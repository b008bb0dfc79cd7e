"""The broker's pages: a survey's progress, pay and results, and closing it."""

from flask import Response, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from ...crowd.projects import Project
from ...crowd.store import pay_list
from ...crowd.survey.report import as_file
from ...crowd.survey.results import MIN_GROUP
from ..area import Area
from ..guests import address, surveys
from ..person import attachment
from ..projects import add_project_pages


def _show_new_link(project: Project) -> None:
    link = surveys().new_surveyor_link(project, address())
    flash(f"Give the surveyor this link. It is shown only once: {link}")


area = Area("surveys", "researcher", "/surveys", {"Surveys": "index"}, place=70)
add_project_pages(area, surveys, _show_new_link)


@area.get("/<name>")
def show(name: str) -> str:
    page = {"store": surveys(), "project": surveys().named(name)}
    return render_template("survey/show.html", min_group=MIN_GROUP, **page)


@area.post("/<name>/token")
def new_token(name: str) -> ResponseReturnValue:
    _show_new_link(surveys().named(name))
    return redirect(url_for(".show", name=name), 303)


@area.post("/<name>/close")
def close(name: str) -> ResponseReturnValue:
    surveys().close(surveys().named(name))
    flash("The survey is closed, and the surveyor's link shows its results.")
    return redirect(url_for(".show", name=name), 303)


@area.get("/<name>/results.<any(html, csv):ending>")
def file(name: str, ending: str) -> ResponseReturnValue:
    found = surveys().results(surveys().named(name))
    name += "" if found.closed else "-provisional"
    return attachment(as_file(found, ending), f"{name}.{ending}")


@area.get("/<name>/<any(approvals, bonuses):which>.txt")
def pay(name: str, which: str) -> Response:
    people = surveys().people.of(surveys().named(name))
    return Response(pay_list(people, which), mimetype="text/plain")
