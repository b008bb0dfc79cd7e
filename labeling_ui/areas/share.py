"""Share: a meter's file goes in, the person sees what each level reveals, and downloads one."""

import re
from dataclasses import fields
from datetime import date
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.share import ADD_REQUEST, Sharing
from ...common.errors import LeewayError, NotFoundError, at
from ...common.files import read_stream
from ...datasets.readings import sample_file
from ...policies.reading import read_content
from ...sharing.detectors.preview import epoch_of, findings, received
from ...sharing.levels import LEVELS
from ...sharing.meters import Hints, parse_readings
from ...sharing.output import csv_parts
from ...sharing.readings import Readings
from ...sharing.transforms import TRANSFORMS, Summarize, Transform, make, parse
from ..area import Area
from ..day_chart import day_chart, day_of
from ..person import attachment, me
from ..uploads import MINUTES, Upload, hold, uploads

area = Area("share", "owner", "/share", nav={"Share": "page"}, place=40)
HINT = re.compile(rf"--({'|'.join(hint.name for hint in fields(Hints))})\b")


@area.context_processor
def _constants() -> dict[str, Any]:
    transforms = {kind: fields(kind) for kind in TRANSFORMS.values()}
    return {"hint_fields": fields(Hints), "minutes": MINUTES, "transforms": transforms}


@area.get("")
def page(error: str = "") -> str:
    return render_template("share/upload.html", error=error)


@area.post("")
def upload() -> ResponseReturnValue:
    file, asked = request.files.get("file"), request.files.get("request")
    if not file:
        return page("choose a file first"), 400
    try:
        with at(name := (file.filename or "")[:200]):
            held = Upload(name, read_stream(file.stream))
        if asked:
            content = read_stream(asked.stream)
            held.request = read_content(content, (asked.filename or "")[:200]).policies
            if not held.request:
                raise LeewayError("the request asks for no data")
    except LeewayError as error:
        return page(str(error)), 400
    return read(hold(held))


@area.post("/sample")
def sample() -> ResponseReturnValue:
    return read(hold(Upload("A simulated household", sample_file().encode())))


@area.post("/<key>/read")
def read(key: str) -> ResponseReturnValue:
    """Read the held file with the hints in the form, or ask for the ones that it needs."""
    held = _held(key)
    try:
        hints = Hints(**{it.name: request.form.get(it.name, "").strip() for it in fields(Hints)})
        export = parse_readings(held.content, hints)
        Sharing(me(), export.homes, held.request)  # refuses a request for other data
    except LeewayError as error:
        found = {"error": _in_page_words(str(error)), "named": HINT.findall(str(error))}
        return render_template("share/unclear.html", key=key, **found), 400
    held.hints, held.homes, held.notes = hints, export.homes, export.notes
    return redirect(url_for(".levels", key=key), 303)


@area.get("/<key>")
def levels(key: str, error: str = "") -> str:
    held, sharing = _held(key), _sharing(key)
    home = sharing.homes[0]
    day, obstacle = request.args.get("day", type=date.fromisoformat), sharing.obstacle()
    return render_template(
        "share/levels.html",
        key=key,
        held=held,
        homes=sharing.homes,
        error=error,
        notes=[*map(_in_page_words, held.notes)],
        advice=sharing.advice(),
        obstacle=obstacle,
        needs_request=obstacle.endswith(ADD_REQUEST),
        epoch=home.epoch_for(),
        days=[day_of(home.days[at]) for at in (0, epoch_of(home, day).start, -1)],
        levels={level: _shown(home, Summarize(level=level), day) for level in LEVELS},
    )


@area.get("/<key>/other")
def other(key: str) -> ResponseReturnValue:
    options = {name: it for name, it in request.args.items() if name not in ("transform", "day")}
    try:
        return _other(key, make(request.args.get("transform", ""), options))
    except LeewayError as error:
        if request.args.get("transform") not in TRANSFORMS:
            raise  # no form could show it
        return levels(key, str(error)), 400


@area.post("/<key>/download")
def download(key: str) -> ResponseReturnValue:
    """Noise is drawn first, so that the person sees the total ε before they take the file."""
    transform = parse(request.form["setting"])
    release = _sharing(key).release(transform)
    if transform.noisy and "seen" not in request.form:
        return _other(key, transform, release.notes or ["The noise is drawn and stored."])
    return attachment("".join(csv_parts(release.homes)), "readings.csv")


@area.post("/<key>/forget")
def forget(key: str) -> ResponseReturnValue:
    uploads().pop(key, None)
    flash("Leeway has let go of the file.")
    return redirect(url_for(".page"), 303)


def _other(key: str, transform: Transform, notes: list[str] | None = None) -> str:
    sharing = _sharing(key)
    home, day = sharing.homes[0], request.args.get("day", type=date.fromisoformat)
    return render_template(
        "share/other.html",
        key=key,
        transform=transform,
        description=transform.describe(home.unit),
        shown=_shown(home, transform, day),
        obstacle=sharing.obstacle(),
        notes=notes,
    )


def _shown(home: Readings, transform: Transform, day: date | None) -> dict[str, Any]:
    part = epoch_of(home, day)
    chart = day_chart(home[part], received(home, transform, part))
    return {"chart": chart, "findings": findings(home, transform), "setting": str(transform)}


def _in_page_words(message: str) -> str:
    """A hint is an option of the command, and a field here."""
    return HINT.sub(lambda found: f"“{found[1].capitalize()}”", message)


def _held(key: str) -> Upload:
    if (held := uploads().get(key)) is None:
        raise NotFoundError(f"Leeway holds a file for {MINUTES} minutes; upload it again")
    return held


def _sharing(key: str) -> Sharing:
    if not (held := _held(key)).homes:
        raise NotFoundError("this file could not be read; upload it again")
    return Sharing(me(), held.homes, held.request)
