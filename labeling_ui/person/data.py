"""My data: change an answer, export everything, delete everything."""

import json

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.storage.export import export_person, import_person
from ...common.documents import load_json
from ...common.errors import LeewayError, at
from ...common.files import decode, read_stream
from ..area import Area, site
from ..pages import attachment, page_of
from .current import me, saved
from .uploads import uploads

area = Area("data", "owner")
ON_A_PAGE = 50


@area.get("/data")
def page() -> str:
    return render_template(
        "person/data.html",
        vocabulary=me().assistant.vocabulary,
        page=page_of(me().answers.as_first_asked(), ON_A_PAGE),
        path=site().db.path,
        blank=me().is_blank(),
    )


@area.post("/data/answers/<int:number>")
def change(number: int) -> ResponseReturnValue:
    answer = request.form["answer"]
    review = me().forget(number) if answer == "forget" else me().change(number, answer)
    return saved(review, ".page", page=request.args.get("page"))


@area.get("/data/export")
def export() -> ResponseReturnValue:
    return attachment(json.dumps(export_person(me())), "leeway-export.json")


@area.post("/data/import")
def load() -> ResponseReturnValue:
    file = request.files["file"]
    with at(file.filename or "the file"):
        import_person(site().db, load_json(decode(read_stream(file.stream))), site().person)
    flash("Your export is loaded.")
    return redirect(url_for(".page"), 303)


@area.post("/data/delete")
def delete() -> ResponseReturnValue:
    if "sure" not in request.form:
        raise LeewayError("nothing was deleted; tick the box to confirm")
    me().delete()
    uploads().clear()
    flash("All your data is deleted.")
    return redirect(url_for("home.page"), 303)
