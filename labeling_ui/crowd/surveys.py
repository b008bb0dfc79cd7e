"""The broker's pages: a survey's progress, pay and results, and closing it."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...crowd.pay import pay_rows
from ...crowd.projects import Project
from ...crowd.survey.report import as_file, closing_words
from ...crowd.survey.results import MIN_GROUP
from ..area import Area
from ..pages import attachment
from .participant_session import address, surveys
from .project_pages import add_project_pages, pay_response


def _show_new_link(project: Project) -> None:
    link = surveys().new_surveyor_link(project, address(), request.form.get("form_id", ""))
    flash(f"Give the surveyor this link. It is shown only once: {link}")


area = Area("surveys", "researcher", "/surveys")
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
    results = surveys().close(surveys().named(name))
    flash(closing_words(results), "message" if results.rows else "warning")
    return redirect(url_for(".show", name=name), 303)


@area.get("/<name>/results.<any(html, csv):ending>")
def file(name: str, ending: str) -> ResponseReturnValue:
    found = surveys().results(surveys().named(name))
    name += "" if found.closed else "-provisional"
    return attachment(as_file(found, ending), f"{name}.{ending}")


@area.get("/<name>/<any(approvals, bonuses):which>.txt")
def pay(name: str, which: str) -> ResponseReturnValue:
    project = surveys().named(name)
    return pay_response(project, which, pay_rows(surveys().people.of(project), which))
