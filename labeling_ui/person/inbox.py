"""Inbox: the requests that need the person, and accepts that were taken back."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...common.errors import NotFoundError
from ..area import Area
from ..forms import shown_policy
from ..pages import page_of
from .current import me, saved

area = Area("inbox", "owner")

SUGGESTIONS = 3  # at a time


@area.get("/inbox")
def page() -> str:
    """The suggested rules or one question, never both: a Yes could be meant for either."""
    questions, news = me().inbox(), me().sources.news()
    return render_template(
        "person/inbox.html",
        assistant=me().assistant,
        suggestions=me().suggestions()[:SUGGESTIONS] if questions else [],
        asks_one="page" in request.args,
        questions=questions,
        waiting=sum(len(question.policies) for question in questions),
        page=page_of(questions, 1),
        taken_back=sum(one.was_accepted for one in news),
        newly_accepted=sum(one.newly_accepted for one in news),
        last=me().answers.last(area.name),
    )


@area.post("/inbox")
def answer() -> ResponseReturnValue:
    try:
        review = me().answer_inbox(shown_policy(request.form), request.form["answer"])
    except NotFoundError as error:  # a double click, or an old tab
        flash(f"{error}.", "warning")
        return redirect(url_for(".page", page=request.args.get("page")), 303)
    return saved(review, ".page", page=request.args.get("page"))  # what was skipped stays skipped


@area.post("/inbox/undo/<int:entry>")
def undo(entry: int) -> ResponseReturnValue:
    return saved(me().undo(entry), ".page", page=1)


@area.post("/inbox/seen")
def acknowledge() -> ResponseReturnValue:
    me().acknowledge()
    return redirect(url_for(".page"), 303)
