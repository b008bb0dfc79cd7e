"""The researcher's pages: progress, pay lists, the report and the exports."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...crowd.study.export import export
from ...crowd.study.report import study_report
from ...crowd.study.screening import Screening
from ..area import Area
from ..pages import attachment
from .participant_session import studies
from .project_pages import add_project_pages, pay_response

area = Area("studies", "researcher", "/studies")
add_project_pages(area, studies)
LATEST = 200  # participants on the page; the export has all
DETAILS = ("median_seconds", "failed_checks", "matching_repeats", "unpaid_because", "analysed")


@area.get("/<name>")
def show(name: str) -> str:
    screening = _screening(name)
    rows = (record.row() for record in screening.records[::-1][:LATEST])
    latest = [{key: cell for key, cell in row.items() if key not in DETAILS} for row in rows]
    page = {"store": studies(), "project": screening.project}
    return render_template("study/show.html", screening=screening, latest=latest, **page)


@area.post("/<name>/places")
def places(name: str) -> ResponseReturnValue:
    count = request.form.get("places", -1, int)
    studies().set_places(studies().named(name), count)
    flash(f"The study has {count:,} places." if count else "The study is closed to newcomers.")
    return redirect(url_for(".show", name=name), 303)


@area.get("/<name>/report.html")
def report(name: str) -> ResponseReturnValue:
    return attachment(study_report(_screening(name)).html(), f"{name}-report.html")


@area.get("/<name>/data.zip")
def data(name: str) -> ResponseReturnValue:
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for file, text in export(_screening(name)).items():
            archive.writestr(file, text)
    return attachment(stream.getvalue(), f"{name}-data.zip")


@area.get("/<name>/<any(approvals, bonuses, rejections):which>.txt")
def pay(name: str, which: str) -> ResponseReturnValue:
    screening = _screening(name)
    return pay_response(screening.project, which, screening.pay_rows(which))


def _screening(name: str) -> Screening:
    return Screening(studies(), studies().named(name))
