"""A prose policy: its verdict with quotes, its marked text, corrections, and a comparison."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...assistant.policy_report import PolicyReport
from ...assistant.prose_policies import ProsePolicies
from ...policies import Vocabulary
from ...policies.details import RETENTION
from ...policies.prose.corrections import Correction
from ...policies.prose.overview import overview, side_by_side, statement_words
from ...policies.wording import duration
from ..area import Area
from ..forms import typed_retention
from .current import me
from .marked_text import marked_lines

area = Area("policy", "owner", "/policy")
RECIPIENTS = {"": None, "yes": True, "no": False}


def _policies() -> ProsePolicies:
    return ProsePolicies(me())


@area.get("")
def page() -> str:
    if service := request.args.get("service"):
        return render_report(_policies().report(service))
    return render_template(
        "policy/index.html", services=_policies().services(), verdicts=_policies().verdicts()
    )


def render_report(report: PolicyReport, stored: bool = True) -> str:
    """A policy that is not stored is shown without forms."""
    return render_template(
        "policy/report.html",
        report=report,
        stored=stored,
        topics=overview(report.text),
        retention=RETENTION,
        lines=marked_lines(report),
    )


@area.post("/confirm")
def confirm() -> ResponseReturnValue:
    form = request.form
    report = _policies().confirm(form["service"], form["reading"], form["confirmed"] == "yes")
    flash("The reading is confirmed." if report.confirmed else "The reading is not confirmed now.")
    return redirect(url_for(".page", service=report.service_key), 303)


@area.get("/sentence/<key>")
def sentence(key: str) -> str:
    report = _policies().report(request.args.get("service", ""))
    found = report.sentence(key)
    return render_template(
        "policy/sentence.html",
        report=report,
        found=found,
        readings=[statement_words(statement) for statement in found.statements],
        form=_as_form(Correction.of(found.statements)),
        vocabulary=Vocabulary.built_in(),
    )


@area.post("/sentence/<key>")
def correct(key: str) -> ResponseReturnValue:
    service = request.args["service"]
    report = _policies().correct(service, key, _correction(request.form))
    if report.sentence(key).is_corrected:
        flash("Corrected. This holds for that sentence in later versions too.")
    else:
        flash("That sentence is back to Leeway's own reading.")
    return redirect(url_for(".page", service=report.service_key), 303)


@area.get("/compare")
def compare() -> str:
    policies = _policies()
    chosen = [request.args.get(side) for side in ("service", "other")]
    reports = [policies.report(service) for service in chosen if service]
    return render_template(
        "policy/compare.html",
        services=policies.services(),
        reports=reports,
        groups=side_by_side([report.text for report in reports]),
    )


def _correction(form: MultiDict[str, str]) -> Correction | None:
    action = form.get("action")
    if action == "undo":
        return None
    if action == "nothing":
        return Correction()
    return Correction(
        purposes=frozenset(form.getlist("purposes")),
        data=frozenset(form.getlist("data")),
        third_party=RECIPIENTS.get(form.get("third_party", "")),
        retention_days=typed_retention(form),
        denied="denied" in form,
    )


def _as_form(correction: Correction) -> MultiDict[str, str]:
    days = correction.retention_days
    form = MultiDict[str, str]()
    form.setlist("purposes", correction.purposes)
    form.setlist("data", correction.data)
    form["third_party"] = {value: word for word, value in RECIPIENTS.items()}[
        correction.third_party
    ]
    form["retention_days"] = "" if days is None else duration(days)
    form["denied"] = "yes" if correction.denied else ""
    return form
