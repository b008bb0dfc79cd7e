"""My rules: what the person stated, what Leeway believes, and the verdicts that follow."""

import math
from collections.abc import Iterator

from flask import current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...assistant.deciding.judge import MIN_ANSWERS
from ...assistant.evaluation.own import OwnScores
from ...assistant.recommend import usual_request
from ...assistant.settings import rule_id
from ...assistant.wording import advice
from ...common.errors import NotFoundError
from ...models import MODELS
from ...policies import Preference
from ...policies.preference import Rule
from ...policies.stated import limits_from_fields
from ..area import Area, kept_by_app
from ..forms import fields_of, preference_from, rule_fields
from .current import me, saved

area = Area("rules", "owner")

SCORES = "<!-- scores -->"  # where the template leaves room for them
PICTURED_RETENTIONS = {"30": 30, "90": 90, "365": 365, "730": 730, "forever": math.inf}


@area.get("/rules")
def page() -> str:
    assistant = me().assistant
    usual = usual_request(assistant.vocabulary)
    kept = request.args.get("kept", "")
    kept = kept if kept in PICTURED_RETENTIONS else "90"
    passed = request.args.get("passed") == "yes"
    return render_template(
        "person/rules.html",
        assistant=assistant,
        beliefs=me().beliefs(),
        dismissed=len(me().dismissed.topics()),
        blocking=me().blocking(assistant.preferences),
        rule_id=rule_id,
        blank=MultiDict(),
        retentions=PICTURED_RETENTIONS,
        kept=kept,
        passed=passed,
        least=MIN_ANSWERS,
        offer=usual and assistant.recommend(usual),
        advice=advice,
    )


@area.get("/rules/models")
def models() -> ResponseReturnValue:
    """Streamed, so that the page arrives at once and each score when it is known."""
    assistant, scores = me().assistant, kept_by_app("own_scores", OwnScores)
    top, _, bottom = render_template("person/models.html").partition(SCORES)
    row = current_app.jinja_env.get_template("person/model_score.html")

    def parts() -> Iterator[str]:
        yield top
        for model, share in scores.of(assistant):
            yield row.render(name=MODELS[model], share=share, in_use=model == assistant.model)
        yield bottom

    return parts()


@area.post("/rules/<any(preference, limit):kind>")
def add(kind: str) -> ResponseReturnValue:
    """Add a rule, perhaps as the edited form of a belief or of an older rule."""
    form, rules = request.form, list[Rule]()
    if kind == "limit":
        rules += limits_from_fields(fields_of(form))
    else:
        rules.append(preference_from(form, me().assistant.vocabulary))
    if "belief" in form:
        return saved(me().adopt(form["belief"], rules), ".page")
    return saved(me().state(rules, remove=_posted_rules()), ".page")


@area.get("/rules/edit")
def edit() -> ResponseReturnValue:
    origin = "belief" if "belief" in request.args else "rule"
    wanted = request.args.get(origin)
    if not wanted:
        return redirect(url_for(".page"))
    rule = me().belief(wanted).rule if origin == "belief" else me().settings.rule(wanted)
    if rule is None:
        raise NotFoundError("no preference or hard limit can say that")
    return render_template(
        "person/edit_rule.html",
        vocabulary=me().assistant.vocabulary,
        rule=rule,
        is_preference=isinstance(rule, Preference),
        form=rule_fields(rule),
        hidden={origin: wanted},
    )


@area.post("/rules/remove")
def remove() -> ResponseReturnValue:
    return saved(me().state([], remove=_posted_rules()), ".page")


@area.post("/rules/withdraw")
def withdraw() -> ResponseReturnValue:
    ticked = request.form.getlist("answer", type=int)
    still_there = [one.id for one in me().answers.standing() if one.id in ticked]
    return saved(me().forget(*still_there), ".page")


@area.post("/rules/adopt")
def adopt() -> ResponseReturnValue:
    return saved(me().adopt(request.form["belief"]), _next_view())


@area.post("/rules/dismiss")
def dismiss() -> ResponseReturnValue:
    me().dismiss(request.form["belief"])
    flash("Dismissed. No verdict has changed, since verdicts follow your answers.")
    return redirect(url_for(_next_view()), 303)


@area.post("/rules/restore")
def restore() -> ResponseReturnValue:
    me().dismissed.clear()
    return redirect(url_for(".page"), 303)


def _posted_rules() -> list[Rule]:
    return [rule for rule in me().settings.rules if rule_id(rule) == request.form.get("rule")]


def _next_view() -> str:
    return "inbox.page" if request.form.get("from") == "inbox" else "rules.page"
