"""Read what each sentence of a policy says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from ...common.errors import LeewayError
from .denials import is_denied
from .features import RETENTION, THIRD_PARTY, Parsed, branch, labels, parse_all
from .model import ProseModel
from .negation import DENIES
from .sentences import Sentence, split_sentences
from .statement import Statement

MAX_CHARACTERS = 2_000_000  # Very long policies have 150,000.
MENTIONED_FROM = 0.5
# Policies tend to name these once, and missing them costs much, so a lower chance is enough.
GRAVE_TERMS = frozenset({"precise_location", "biometrics", "face_scan", "fingerprint"})
GRAVE_FROM = 0.3
# That is not so in a definition or a right, which lists such terms whether or not they apply.
NAMING_CUES = frozenset({"definition", "rights"})
IMPLIED_CONFIDENCE = 0.5


def read_statements(text: str) -> list[Statement]:
    """The practices that an English policy states or denies, in the order of its text.

    The text is plain or Markdown. A sentence that says nothing about data gives no statement.
    """
    if not isinstance(text, str):
        raise LeewayError(f"a policy's text must be a string, not {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise LeewayError(f"a policy in prose has at most {MAX_CHARACTERS:,} characters")
    return read_parsed(parse_all(split_sentences(text)), ProseModel.built_in())


def read_parsed(sentences: Sequence[Parsed], model: ProseModel) -> list[Statement]:
    found: dict[Sentence, list[Statement]] = {}
    for parsed in sentences:
        statements = _statements(parsed, model.chances(parsed))
        for above in parsed.lead_ins:
            leading = found.get(above.sentence, [])
            statements = [_completed(statement, leading) for statement in statements]
        found[parsed.sentence] = statements
    if offer := _unexplained_opt_out(sentences, found):
        sale = Statement(
            offer.start,
            offer.end,
            purposes=frozenset({"data_sale"}),
            third_party=True,
            confidence=IMPLIED_CONFIDENCE,
        )
        found[offer].append(sale)
    return [statement for statements in found.values() for statement in statements]


def _unexplained_opt_out(
    sentences: Sequence[Parsed], found: Mapping[Sentence, list[Statement]]
) -> Sentence | None:
    """A link or form to opt out of sales implies them, unless the policy says whether it sells."""
    for parsed in sentences:
        names_sale = any("data_sale" in own.purposes for own in found[parsed.sentence])
        if names_sale and "children" not in parsed.matches:
            return None
    offers = (parsed for parsed in sentences if {"sale_opt_out", "way"} <= parsed.matches.keys())
    return next((parsed.sentence for parsed in offers), None)


def _statements(parsed: Parsed, chances: Mapping[str, float]) -> list[Statement]:
    """One statement for what the sentence admits, and one for what it denies."""
    mentioned = _mentioned(parsed, chances)
    if parsed.retention_days is None:
        mentioned.discard(RETENTION)
    denied = {label for label in mentioned if is_denied(parsed, label)}
    stated = mentioned - denied
    if stated and denied and _refers_back(parsed) and not _of_kind(stated, "data"):
        stated |= _of_kind(denied, "data")
    statements = []
    for found, denies in ((stated, False), (denied, True)):
        if found:
            statement = Statement(
                parsed.sentence.start,
                parsed.sentence.end,
                purposes=_of_kind(found, "purpose"),
                data=_of_kind(found, "data"),
                third_party=True if found & {THIRD_PARTY, "data_sale"} else None,
                retention_days=parsed.retention_days if RETENTION in found else None,
                denied=denies,
                confidence=_confidence(found, chances),
            )
            statements.append(statement)
    return statements


def _mentioned(parsed: Parsed, chances: Mapping[str, float]) -> set[str]:
    """The likely labels. If a branch is likely but none of its terms is, its likeliest stands."""
    by_branch: dict[str, dict[str, float]] = {}
    for label, chance in chances.items():
        by_branch.setdefault(branch(label), {})[label] = chance
    mentioned = set()
    if NAMING_CUES.isdisjoint(parsed.matches):
        mentioned = {term for term in GRAVE_TERMS if chances.get(term, 0) >= GRAVE_FROM}
    for terms in by_branch.values():
        mentioned.update(term for term, chance in terms.items() if chance >= MENTIONED_FROM)
        if sum(terms.values()) >= MENTIONED_FROM:
            mentioned.add(max(terms, key=terms.__getitem__))
    return mentioned


def _confidence(found: set[str], chances: Mapping[str, float]) -> float:
    """The mean chance of a statement's labels, but no more than that of a grave one."""
    grave = [chances[label] for label in found & (GRAVE_TERMS | {"data_sale"})]
    return round(min([fmean(chances[label] for label in found), *grave]), 2)


def _of_kind(found: Iterable[str], kind: str) -> frozenset[str]:
    return frozenset(label for label in found if labels()[label] == kind)


def _refers_back(parsed: Parsed) -> bool:
    """Whether a denial is followed by "it", as in "we do not sell your name, but we share it"."""
    denied = [at for at, stance in enumerate(parsed.stances) if stance == DENIES]
    return bool(denied) and not {"it", "them"}.isdisjoint(parsed.words[denied[-1] + 1 :])


def _completed(item: Statement, leading: Iterable[Statement]) -> Statement:
    """A list item with what only its lead-in says: "We use your name for:", then "billing"."""
    for lead_in in leading:
        if lead_in.denied == item.denied:
            item = replace(
                item,
                purposes=item.purposes or lead_in.purposes,
                data=item.data or lead_in.data,
                third_party=item.third_party or lead_in.third_party,
                retention_days=item.retention_days or lead_in.retention_days,
            )
    return item
