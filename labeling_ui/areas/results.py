"""Results: the stored policies with today's decisions, searched, filtered and grouped."""

import json
from contextlib import suppress
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant import results
from ...assistant.recommend import usual_request
from ...assistant.storage.search import Found, search
from ...assistant.wording import advice, change_words, offer_words
from ...common.errors import NotFoundError
from ...common.tables import table_text
from ..area import Area
from ..forms import shown_policy
from ..person import attachment, me, page_of, saved

area = Area("results", "owner", nav={"Results": "page"}, place=27)
SERVICES_ON_A_PAGE = 1000
POLICIES_ON_A_PAGE = 20
FILTERS = ("source", "service", "text", "show")


def _filters() -> dict[str, Any]:
    return {name: request.args[name] for name in FILTERS if request.args.get(name)}


def _found() -> Found:
    return search(me(), **_filters())


@area.get("/results")
def page() -> str:
    assistant, found = me().assistant, _found()
    grouped = request.args.get("by") != "policy" and "service" not in _filters()
    policies = page_of(found.policies, POLICIES_ON_A_PAGE)
    usual = usual_request(assistant.vocabulary)
    return render_template(
        "person/results.html",
        assistant=assistant,
        found=found,
        page=page_of(found.services, SERVICES_ON_A_PAGE) if grouped else policies,
        grouped=grouped,
        decisions=[] if grouped else assistant.decide_many(policies.items),
        filters=_filters(),
        sources=me().sources.names(),
        advice=usual and advice(assistant.recommend(usual)),
        change_words=change_words,
        offer_words=offer_words,
    )


@area.post("/results")
def answer() -> ResponseReturnValue:
    review = me().overrule_policy(shown_policy(request.form), request.form["answer"])
    place = {name: request.args[name] for name in ("by", "page") if name in request.args}
    return saved(review, ".page", **_filters(), **place)


@area.post("/results/remove")
def remove() -> ResponseReturnValue:
    with suppress(NotFoundError):  # a double tap
        if "service" in request.form:
            me().remove_service(request.form["service"])
        else:
            me().remove_source(request.form["source"])
    flash("The results are removed. Your answers stay.")
    return redirect(url_for(".page"), 303)


@area.get("/results/<any('decisions.csv', 'decisions.json', 'vendors.json'):name>")
def download(name: str) -> ResponseReturnValue:
    decisions = me().hand_out(_found().held, "a download")
    if name == "vendors.json":
        return attachment(json.dumps(results.vendor_lists(decisions)), name)
    if name == "decisions.json":
        return attachment(json.dumps([*map(results.decision_dict, decisions)]), name)
    return attachment(table_text([*map(results.decision_cells, decisions)]), name)
