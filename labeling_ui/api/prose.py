"""The JSON API for policies in prose. They come in through `files`, like any other."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from ...assistant.policy_report import AnnotatedSentence
from ...assistant.prose_policies import ProsePolicies
from ...assistant.storage.store import StoredAssistant
from ...policies.prose.corrections import Correction
from ...policies.prose.policy_text import statement_to_dict
from ...policies.wire import Strict
from . import requests as takes
from .calls import ME, endpoint
from .prose_replies import Report

Terms = Annotated[list[takes.Text], Field(max_length=200)]
Days = Annotated[float, Field(ge=0)] | Literal["forever"] | None


class OfService(takes.Query):
    service: takes.Text = Field(description="The service's id or its name")


class Confirmation(Strict):
    reading: takes.Text = Field(description="The report's `reading`, as the person saw it")
    confirmed: bool = Field(True, description="False takes a confirmation back")


class Statement(Strict):
    """What a sentence says. With nothing filled in, it says nothing about data."""

    purposes: Terms = Field([])
    data: Terms = Field([])
    third_party: bool | None = None
    retention_days: Days = None
    denied: bool = False


class Sentence(BaseModel):
    id: str
    start: int
    end: int
    corrected: bool
    statements: list[Statement]

    @classmethod
    def of(cls, found: AnnotatedSentence) -> Self:
        plain = [statement_to_dict(statement) for statement in found.statements]
        said = [Statement(**{name: one[name] for name in Statement.model_fields}) for one in plain]
        start, end = found.sentence.start, found.sentence.end
        return cls(id=found.id, start=start, end=end, corrected=found.is_corrected, statements=said)


class Sentences(BaseModel):
    text: str = Field(description="`start` and `end` count its Unicode code points")
    sentences: list[Sentence]


@endpoint(f"GET {ME}/prose", Report)
def get_report(me: StoredAssistant, query: OfService) -> Report:
    """Get the verdict on a stored prose policy, with its quotes and what got worse."""
    return Report.of(ProsePolicies(me).report(query.service))


@endpoint(f"POST {ME}/prose/confirm", Report)
def confirm_reading(me: StoredAssistant, query: OfService, body: Confirmation) -> Report:
    """Say that the person has confirmed a reading, so that it can be accepted."""
    return Report.of(ProsePolicies(me).confirm(query.service, body.reading, body.confirmed))


@endpoint(f"GET {ME}/prose/sentences", Sentences)
def list_sentences(me: StoredAssistant, query: OfService) -> Sentences:
    """Get a prose policy's text, and how each sentence was read."""
    report = ProsePolicies(me).report(query.service)
    return Sentences(text=report.text.text, sentences=list(map(Sentence.of, report.sentences)))


@endpoint(f"PUT {ME}/prose/sentences/<sentence>", Report)
def correct_sentence(
    me: StoredAssistant, sentence: str, query: OfService, body: Statement
) -> Report:
    """Correct a sentence, in this version and in later ones."""
    correction = Correction.from_dict(body.model_dump())
    return Report.of(ProsePolicies(me).correct(query.service, sentence, correction))


@endpoint(f"DELETE {ME}/prose/sentences/<sentence>", Report)
def remove_correction(me: StoredAssistant, sentence: str, query: OfService) -> Report:
    """Go back to Leeway's own reading of a sentence."""
    return Report.of(ProsePolicies(me).correct(query.service, sentence, None))
