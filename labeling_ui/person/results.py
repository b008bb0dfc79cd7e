"""Results: the stored policies with today's decisions, searched, filtered and grouped."""

import json
from contextlib import suppress
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.acting import downloads, draft_message, summarize
from ...assistant.acting.summary import purpose_words
from ...assistant.decision import counter_offers
from ...assistant.prose_policies import ProsePolicies
from ...assistant.recommend import usual_request
from ...assistant.storage.search import Found, search
from ...assistant.wording import advice, change_words, offer_words
from ...common.errors import NotFoundError
from ...common.tables import table_text
from ...policies.remedies import remedy_words
from ..area import Area
from ..forms import shown_policy
from ..pages import attachment, page_of
from .current import me, saved

area = Area("results", "owner")
SERVICES_ON_A_PAGE = 1000
POLICIES_ON_A_PAGE = 20
BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not take a file for UTF-8
MAX_OFFERS = 100  # a message about more uses has no counter-offers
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
    services = summarize(assistant, found.of_services)
    service = services[0] if services and "service" in _filters() else None
    all_uses = assistant.decide_many(one.policy for one in found.of_services) if service else []
    decisions = [] if grouped else assistant.decide_many(policies.items)
    counter_offers(decisions)  # all at once, since the cards read them one by one
    usual = usual_request(assistant.vocabulary) if grouped else None
    return render_template(
        "person/results.html",
        assistant=assistant,
        found=found,
        page=page_of(services, SERVICES_ON_A_PAGE) if grouped else policies,
        grouped=grouped,
        services=services,
        one=service,
        message=draft_message(all_uses, assistant.vocabulary, len(all_uses) <= MAX_OFFERS),
        remedy_words=remedy_words,
        purpose_words=purpose_words,
        decisions=decisions,
        filters=_filters(),
        written=ProsePolicies(me()).services(),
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
    if name == "vendors.json":
        return attachment(json.dumps(downloads.as_vendor_lists(me(), _found())), name)
    if name == "decisions.json":
        return attachment(json.dumps(downloads.as_objects(me(), _found())), name)
    return attachment(BYTE_ORDER_MARK + table_text(downloads.as_table(me(), _found())), name)
