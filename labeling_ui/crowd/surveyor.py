"""The surveyor's pages. Their token opens one survey's released results, and nothing else."""

from flask import abort, render_template
from flask.typing import ResponseReturnValue

from ...crowd.survey import report
from ..area import Area
from ..pages import attachment
from .participant_session import surveys

area = Area("surveyor", "participant", "/surveyor/<token>")


@area.get("")
def results(token: str) -> ResponseReturnValue:
    found = surveys().for_surveyor(token)
    return render_template("survey/surveyor.html", results=found, token=token, report=report)


@area.get("/results.<any(html, csv):ending>")
def file(token: str, ending: str) -> ResponseReturnValue:
    found = surveys().for_surveyor(token)
    if not found.closed:
        abort(403, "The results are released when the survey closes.")
    return attachment(report.as_file(found, ending), f"{found.file.name}.{ending}")
