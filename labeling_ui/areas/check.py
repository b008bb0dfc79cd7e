"""Check a policy: a form, a file or the examples go in, and results come out."""

from dataclasses import replace

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.wording import changes_words
from ...common.documents import load_json
from ...common.errors import LeewayError, at
from ...common.files import read_stream
from ...policies.fields import policy_from_fields
from ...policies.reading import EXAMPLES, Declaration, joined, read_content, read_file
from ...policies.services import service_key
from ..area import Area
from ..forms import fields_of
from ..person import me

area = Area("check", "owner", nav={"Check": "page"}, place=25)
NAMELESS = "(to be named)"
NOTES_SHOWN = 4


@area.get("/check")
def page(error: str = "") -> str:
    return render_template(
        "person/check.html",
        vocabulary=me().assistant.vocabulary,
        sources=me().watchlist.sources(),
        error=error,
    )


@area.post("/check/form")
def form() -> ResponseReturnValue:
    try:
        policy = policy_from_fields(fields_of(request.form))
    except LeewayError as error:
        return page(str(error)), 400
    me().decide_many([policy], "The form")
    return redirect(url_for("results.page", service=service_key(policy.service)), 303)


@area.post("/check/file")
def upload() -> ResponseReturnValue:
    file, service = request.files.get("file"), request.form.get("service", "").strip()
    if not (file and (name := (file.filename or "")[:200])):
        return page("choose a file first"), 400
    try:
        with at(name):
            content = read_stream(file.stream)
        declaration = read_content(content, name, service)
    except LeewayError as error:
        return page(str(error)), 400
    if not declaration.unnamed or declaration.collects_nothing:
        return _keep(declaration, name, service)
    unnamed = read_content(content, name, NAMELESS)
    return render_template("person/name.html", declaration=unnamed, source=name)


@area.post("/check/name")
def name_service() -> ResponseReturnValue:
    """The page held the policies meanwhile, so that nothing was stored without a name."""
    if not (service := request.form["service"].strip()):
        raise LeewayError("give the service a name")
    policies = [*map(policy_from_fields, map(load_json, request.form.getlist("policy")))]
    named = [replace(p, service=service) if p.service == NAMELESS else p for p in policies]
    declaration = Declaration("", named, tuple(request.form.getlist("note")))
    return _keep(declaration, request.form["source"], service)


@area.post("/check/examples")
def examples() -> ResponseReturnValue:
    files = [read_file(path) for path in sorted(EXAMPLES.iterdir())]
    return _keep(joined(files), "Examples")


def _keep(declaration: Declaration, source: str, service: str = "") -> ResponseReturnValue:
    if not declaration.unnamed:
        changes = me().check(declaration, source, service).changes
        if changes:
            flash(f"{changes_words(changes)} Choose “Changed” below to see them.", "warning")
    for note in declaration.notes[:NOTES_SHOWN]:
        flash(note[:300], "warning")
    if (more := len(declaration.notes) - NOTES_SHOWN) > 0:
        flash(f"“leeway decide” prints {more} more notes on this file.", "warning")
    if declaration.collects_nothing:
        flash(f"“{source}” declares that it collects no data, so there is nothing to decide.")
        return redirect(url_for(".page"), 303)
    return redirect(url_for("results.page", source=source), 303)
