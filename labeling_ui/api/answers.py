"""The API's routes for questions, answers and the inbox."""

from ...assistant.storage.store import StoredAssistant
from . import replies as gives
from . import requests as takes
from .calls import ME, endpoint


@endpoint(f"GET {ME}/question", gives.Question)
def get_question(me: StoredAssistant) -> gives.Question:
    """Get the request whose answer teaches most."""
    return gives.Question.of(me.assistant.next_question(), me.assistant.vocabulary)


@endpoint(f"GET {ME}/answers", gives.Answers)
def list_answers(me: StoredAssistant, query: takes.Page) -> gives.Answers:
    """List the answers that stand, newest first."""
    standing = me.answers.standing()
    listed = [gives.Answer.of(one) for one in query.of(standing)]
    return gives.Answers(total=len(standing), answers=listed)


@endpoint(f"POST {ME}/answers", gives.Review)
def answer(me: StoredAssistant, body: takes.Answer) -> gives.Review:
    """Send the person's answer to a policy."""
    return gives.Review.of(me.learn(body.policy.value(), body.answer))


@endpoint(f"DELETE {ME}/answers/<int:answer>", gives.Review)
def forget_answer(me: StoredAssistant, answer: int) -> gives.Review:
    """Forget an answer, and those that it overrode."""
    return gives.Review.of(me.forget(answer))


@endpoint(f"GET {ME}/inbox", gives.Inbox)
def list_inbox(me: StoredAssistant, query: takes.Page) -> gives.Inbox:
    """List the requests that wait for the person, grouped, the most useful first."""
    waiting, vocabulary = me.inbox(), me.assistant.vocabulary
    listed = [gives.Waiting.of(question, vocabulary) for question in query.of(waiting)]
    return gives.Inbox(total=len(waiting), questions=listed)


@endpoint(f"POST {ME}/inbox", gives.Review)
def answer_inbox(me: StoredAssistant, body: takes.Answer) -> gives.Review:
    """Answer a question by its policy, for the services that it stands for."""
    return gives.Review.of(me.answer_inbox(body.policy.value(), body.answer))


@endpoint(f"POST {ME}/inbox/<question>", gives.Review)
def answer_question(me: StoredAssistant, question: str, body: takes.Said) -> gives.Review:
    """Answer a question by its id, for the services that it stands for."""
    return gives.Review.of(me.answer_inbox(question, body.answer))
