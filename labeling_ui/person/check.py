"""Check a policy: a pasted text, a file, a form or the examples go in, and results come out."""

import re

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant import file_check
from ...assistant.storage.review import OlderVersionError
from ...assistant.wording import changes_words
from ...common.errors import LeewayError, NotFoundError, at
from ...policies.formats.prose import pasted_content
from ...policies.reading import read_content, read_examples
from ...policies.services import Change
from ..area import Area
from ..forms import policy_from
from .current import me
from .uploads import Upload, hold, uploads

area = Area("check", "owner")
NOTES_SHOWN = 4
PASTED = "Pasted text"


@area.get("/check")
def page() -> str:
    return render_template(
        "person/check.html",
        vocabulary=me().assistant.vocabulary,
    )


@area.post("/check/form")
def form() -> ResponseReturnValue:
    policy = policy_from(request.form)
    _tell_of(me().enter(policy).changes)
    return redirect(url_for("results.page", service=policy.service_key), 303)


@area.post("/check/file")
def upload() -> ResponseReturnValue:
    with at("file" if request.files.get("file") else "text"):
        return _check(_from_the_box(), request.form.get("service", "").strip())


@area.post("/check/name")
def name_service() -> ResponseReturnValue:
    service = request.form["service"].strip()
    if not service:
        raise LeewayError("give the service a name")
    return _check(_held_file(), service)


@area.post("/check/older")
def use_older() -> ResponseReturnValue:
    return _check(_held_file(), "", replace_newer=True)


@area.post("/check/examples")
def examples() -> ResponseReturnValue:
    _tell_of(me().check(read_examples(), "Examples").changes)
    return redirect(url_for("results.page", source="Examples"), 303)


def _from_the_box() -> Upload:
    file, text = request.files.get("file"), request.form.get("text", "").strip()
    if file:
        return Upload.of(file)
    if not text:
        raise LeewayError("paste a policy or choose a file first")
    if re.fullmatch(r"(https?://|www\.)\S+", text):
        raise LeewayError("Leeway opens no web address; open it yourself, and paste the text here")
    return Upload(PASTED, pasted_content(text, request.form.get("html", "")))


def _check(file: Upload, service: str, replace_newer: bool = False) -> ResponseReturnValue:
    """Store a file's decisions, or hold the file in memory and ask what is missing."""
    declaration = read_content(file.content, file.name, service)
    try:
        checked = file_check.keep(me(), {file.name: declaration}, replace_newer)
    except OlderVersionError as error:
        return render_template("person/older.html", message=str(error), key=hold(file))
    if checked.left_out:
        values = {"declaration": declaration, "source": file.name, "key": hold(file)}
        return render_template("person/name.html", **values)
    if checked.reports:
        return redirect(url_for("policy.page", service=checked.reports[0].service_key), 303)
    _tell_of(checked.changes)
    for note in declaration.notes[:NOTES_SHOWN]:
        flash(note[:300], "warning")
    more = len(declaration.notes) - NOTES_SHOWN
    if more > 0:
        flash(f"“leeway decide” prints {more} more notes on this file.", "warning")
    if declaration.collects_nothing:
        flash(f"“{file.name}” declares that it collects no data, so there is nothing to decide.")
        return redirect(url_for(".page"), 303)
    return redirect(url_for("results.page", source=checked.source), 303)


def _held_file() -> Upload:
    file = uploads().get(request.form["file"])
    if file is None:
        raise NotFoundError("Leeway no longer holds that file; upload it again")
    return file


def _tell_of(changes: list[Change]) -> None:
    if changes:
        flash(f"{changes_words(changes)} Choose “Changed” below to see them.", "warning")
