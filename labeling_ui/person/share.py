"""Share: a meter's file goes in, the person sees what each level reveals, and downloads one."""

import re
import threading
from dataclasses import fields
from datetime import date
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.share import OtherDataError, Sharing, checked_request
from ...common.errors import LeewayError, NotFoundError, at
from ...common.files import read_stream
from ...datasets.readings import sample_file
from ...policies.reading import read_content
from ...sharing.detectors.preview import epoch_of, findings, received
from ...sharing.levels import LEVELS
from ...sharing.meters import Hints
from ...sharing.meters.export import total_in_words
from ...sharing.meters.remembered import RememberedLayouts
from ...sharing.output import csv_parts, file_name
from ...sharing.readings import Readings
from ...sharing.releases import NewNoiseError, NoiseChoice
from ...sharing.transforms import TRANSFORMS, Summarize, Transform, make, parse
from ...sharing.transforms.clustering import load_compiled_code
from ..area import Area, kept_by_app
from ..day_chart import day_chart, day_of
from ..forms import fields_of
from ..pages import attachment
from .current import me
from .layout_form import LABELS, layout_fields
from .uploads import MINUTES, NoiseStep, Upload, held_upload, hold, name_of, uploads

area = Area("share", "owner", "/share")
HINT = re.compile(rf"--({'|'.join(hint.name for hint in fields(Hints))})\b")


@area.context_processor
def _constants() -> dict[str, Any]:
    transforms = {kind: fields(kind) for kind in TRANSFORMS.values()}
    return {"minutes": MINUTES, "transforms": transforms, "layout_fields": layout_fields}


@area.get("")
def page() -> str:
    kept_by_app("summarizer_loading", _load_summarizer)
    return render_template("share/upload.html")


@area.post("")
def upload() -> ResponseReturnValue:
    file, asked = request.files.get("file"), request.files.get("request")
    with at("file"):
        if not file:
            raise LeewayError("choose a file first")
        held = Upload.of(file)
    if asked:
        with at("request"):
            content = read_stream(asked.stream)
            held.request = checked_request(read_content(content, name_of(asked)).policies)
    held.read(_layouts())
    return _to_levels(hold(held))


@area.post("/sample")
def sample() -> ResponseReturnValue:
    held = Upload("A simulated household", sample_file().encode())
    held.read(_layouts())
    return _to_levels(hold(held))


@area.post("/<key>/read")
def read(key: str) -> ResponseReturnValue:
    """Read the held file again, with the hints in the form."""
    held_upload(key).read(_layouts(), request.form)
    return _to_levels(key)


@area.post("/<key>/terms")
def terms(key: str) -> ResponseReturnValue:
    """Take the supplier's terms from the form, in place of a policy file."""
    held, typed = held_upload(key), fields_of(request.form)
    _sharing(held).on_terms(typed)  # This raises if the terms are not valid.
    held.terms, held.request = typed, []
    return redirect(url_for(".levels", key=key, _anchor="advice"), 303)


@area.get("/<key>")
def levels(key: str, error: str = "") -> ResponseReturnValue:
    """The levels, or the question that has to be answered before the file can be read."""
    held = held_upload(key)
    if held.error or not held.export:
        return _unclear(key, held.error)
    try:
        sharing = _sharing(held)
    except OtherDataError as other_data:
        return _unclear(key, other_data)
    home, day = sharing.homes[0], request.args.get("day", type=date.fromisoformat)
    shown = render_template(
        "share/levels.html",
        key=key,
        held=held,
        sharing=sharing,
        total=total_in_words(sharing.homes),
        error=error,
        notes=[*map(_in_page_words, held.export.notes)],
        epoch=home.epoch_for(),
        days=[day_of(home.days[index]) for index in (0, epoch_of(home, day).start, -1)],
        levels={level: _shown(home, Summarize(level=level), day) for level in LEVELS},
    )
    return shown, 400 if error else 200


@area.get("/<key>/other")
def other(key: str) -> ResponseReturnValue:
    """A preview of any transform. A bad option is shown in its form on the page of levels."""
    options = {name: it for name, it in request.args.items() if name not in ("transform", "day")}
    try:
        return _other(key, make(request.args.get("transform", ""), options))
    except LeewayError as error:
        if request.args.get("transform") not in TRANSFORMS:
            raise  # The page has no form for an unknown transform.
        return levels(key, str(error))


@area.post("/<key>/download")
def download(key: str) -> ResponseReturnValue:
    """Noise is drawn first, so that the person sees the total and ε before they take the file."""
    held, transform = held_upload(key), parse(request.form["setting"])
    choice = _noise_choice()
    try:
        release = _sharing(held).release(transform, choice=choice)
    except NewNoiseError as question:
        held.noise = NoiseStep(str(transform), choice, question.with_traceback(None))
    else:
        if not transform.noisy or "seen" in request.form:
            content = "".join(csv_parts(release.homes))
            return attachment(content, file_name(release.homes, transform))
        total = total_in_words(release.homes)
        held.noise = NoiseStep(str(transform), choice, notes=release.notes, total=total)
    day = request.args.get("day")
    return redirect(url_for(".noise", key=key, setting=str(transform), day=day), 303)


@area.get("/<key>/noise")
def noise(key: str) -> str:
    """The question about the noise, or its result. Opening this page draws nothing."""
    transform, step = parse(request.args["setting"]), held_upload(key).noise
    return _other(key, transform, step if step and step.setting == str(transform) else None)


@area.post("/<key>/forget")
def forget(key: str) -> ResponseReturnValue:
    uploads().pop(key, None)
    flash("Leeway has let go of the file.")
    return redirect(url_for(".page"), 303)


def _load_summarizer() -> threading.Thread:
    """Load it while the person picks a file. A server on which no one shares never needs it."""
    thread = threading.Thread(target=load_compiled_code, daemon=False)
    thread.start()
    return thread


def _to_levels(key: str) -> ResponseReturnValue:
    """Every page of an upload has an address of its own, so that Back and Reload work."""
    return redirect(url_for(".levels", key=key), 303)


def _unclear(key: str, error: LeewayError | None) -> ResponseReturnValue:
    message = _in_page_words(str(error))
    return render_template("share/unclear.html", key=key, held=held_upload(key), error=message), 400


def _noise_choice() -> NoiseChoice:
    form = request.form
    return NoiseChoice(form.get("meter", ""), "same_meter" in form, "new_noise" in form)


def _other(key: str, transform: Transform, step: NoiseStep | None = None) -> str:
    sharing = _sharing(held_upload(key))
    home, day = sharing.homes[0], request.args.get("day", type=date.fromisoformat)
    if transform.noisy:
        result = step.total if step else ""
    else:
        result = total_in_words([transform.apply(one) for one in sharing.homes])
    return render_template(
        "share/other.html",
        key=key,
        transform=transform,
        description=transform.describe(home.unit),
        shown=_shown(home, transform, day),
        obstacle=sharing.obstacle(),
        total=total_in_words(sharing.homes),
        result=result,
        step=step,
        question=step and step.question,
    )


def _shown(home: Readings, transform: Transform, day: date | None) -> dict[str, Any]:
    part = epoch_of(home, day)
    chart = day_chart(home[part], received(home, transform, part))
    return {"chart": chart, "findings": findings(home, transform), "setting": str(transform)}


def _in_page_words(message: str) -> str:
    """Replace each command-line option in a message with the label of its field on the page."""
    return HINT.sub(lambda found: f"“{LABELS[found[1]]}”", message)


def _layouts() -> RememberedLayouts:
    return RememberedLayouts(me().db, me().id)


def _sharing(held: Upload) -> Sharing:
    if not held.export:
        raise NotFoundError("this file could not be read; upload it again")
    sharing = Sharing(me(), held.export.homes, held.request)
    return sharing.on_terms(held.terms) if held.terms else sharing
