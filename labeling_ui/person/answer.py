"""Answer: one request on each page."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...assistant.assistant import QUESTIONS
from ...assistant.deciding.judge import MIN_ANSWERS
from ..area import Area
from ..forms import shown_policy
from .current import me, saved

area = Area("answer", "owner")


@area.get("/answer")
def page() -> str:
    assistant = me().assistant
    done = len(assistant.answers)
    return render_template(
        "person/answer.html",
        assistant=assistant,
        policy=assistant.next_question() if done < QUESTIONS else None,
        done=done,
        total=QUESTIONS,
        least=MIN_ANSWERS,
        last=me().answers.last(area.name),
    )


@area.post("/answer")
def save() -> ResponseReturnValue:
    review = me().learn(shown_policy(request.form), request.form["answer"], origin=area.name)
    return saved(review, ".page") if review else redirect(url_for(".page"), 303)


@area.post("/answer/undo/<int:entry>")
def undo(entry: int) -> ResponseReturnValue:
    review = me().undo(entry)
    return saved(review, ".page") if review else redirect(url_for(".page"), 303)
