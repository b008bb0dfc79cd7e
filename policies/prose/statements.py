"""Read what each sentence of a policy says."""

from ..vocabulary import Vocabulary
from .lexicon import find_phrases, split_words
from .sentences import split_sentences
from .statement import Statement


def read_statements(text: str) -> list[Statement]:
    """The practices that an English policy states or denies, in the order of its text."""
    vocabulary = Vocabulary.built_in()
    statements = []
    for sentence in split_sentences(text):
        lead_in = sentence.lead_in.text if sentence.lead_in and sentence.kind == "item" else ""
        words = split_words(f"{lead_in} {sentence.text}")
        terms = {match.phrase.term for match in find_phrases(words) if not match.phrase.is_hint}
        purposes = frozenset(terms.intersection(vocabulary.purposes))
        data = frozenset(terms.intersection(vocabulary.data))
        shared = "third_party" in terms or None
        denied = bool({"not", "never"}.intersection(words)) and "except" not in words
        if purposes or data or shared:
            place = sentence.start, sentence.end
            statements.append(Statement(*place, purposes, data, shared, None, denied, 0.5))
    return statements
