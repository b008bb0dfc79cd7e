"""The researcher's pages: progress, pay lists, the report and the exports."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...crowd.study.export import export
from ...crowd.study.report import study_report
from ...crowd.study.review import Review
from ..area import Area
from ..guests import studies
from ..person import attachment
from ..projects import add_project_pages

area = Area("studies", "researcher", "/studies", {"Studies": "index"}, place=60)
add_project_pages(area, studies)
LATEST = 200  # participants on the page; the export has all
COLUMNS = ("platform_id", "state", "answered", "seconds", "consistent", "paid", "excluded_because")


@area.get("/<name>")
def show(name: str) -> str:
    review = _review(name)
    rows = (record.row() for record in review.records[::-1][:LATEST])
    latest = [{column: row[column] for column in COLUMNS} for row in rows]
    page = {"store": studies(), "project": review.project}
    return render_template("study/show.html", review=review, latest=latest, **page)


@area.post("/<name>/places")
def places(name: str) -> ResponseReturnValue:
    studies().set_places(studies().named(name), count := request.form.get("places", -1, int))
    flash(f"The study has {count:,} places." if count else "The study is closed to newcomers.")
    return redirect(url_for(".show", name=name), 303)


@area.get("/<name>/report.html")
def report(name: str) -> ResponseReturnValue:
    return attachment(study_report(_review(name)).html(), f"{name}-report.html")


@area.get("/<name>/data.zip")
def data(name: str) -> ResponseReturnValue:
    with ZipFile(stream := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for file, text in export(_review(name)).items():
            archive.writestr(file, text)
    return attachment(stream.getvalue(), f"{name}-data.zip")


@area.get("/<name>/<any(approvals, bonuses, rejections):which>.txt")
def pay(name: str, which: str) -> Response:
    return Response(_review(name).pay_list(which), mimetype="text/plain")


def _review(name: str) -> Review:
    return Review(studies(), studies().named(name))
