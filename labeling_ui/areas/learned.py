"""What I learned: the person's tolerance, their recommendation, and how good the models are."""

from functools import lru_cache

from flask import get_flashed_messages, stream_template
from flask.typing import ResponseReturnValue

from ...assistant.assistant import Assistant
from ...assistant.deciding.judge import MIN_ANSWERS
from ...assistant.recommend import usual_request
from ...assistant.wording import advice
from ...models import MODELS
from ...policies.matching import forbidden
from ..area import Area
from ..person import me

area = Area("learned", "owner", nav={"What I learned": "page"}, place=20)


@area.get("/learned")
def page() -> ResponseReturnValue:
    """Streamed, so that the person reads the top while the five models are being scored."""
    assistant = me().assistant
    usual = usual_request(assistant.vocabulary)
    get_flashed_messages()  # changes the cookie, which leaves before the body
    return stream_template(
        "person/learned.html",
        assistant=assistant,
        least=MIN_ANSWERS,
        offer=usual and assistant.recommend(usual),
        advice=advice,
        never=forbidden(assistant.limits, assistant.vocabulary),
        accuracy=_accuracy,
        models=MODELS,
    )


@lru_cache(maxsize=1)  # a new answer makes a new assistant
def _accuracy(assistant: Assistant) -> dict[str, float | None]:
    from ...assistant.evaluation.own import own_accuracy

    return own_accuracy(
        assistant.preferences, assistant.vocabulary, assistant.answers, assistant.population
    )
