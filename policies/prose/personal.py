"""A prose declaration as one person holds it, with their corrections and their confirmation.

Both are kept in the declaration's facts, so they are stored, exported and deleted with it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...common.errors import NotFoundError, quoted
from ..declaration import Declaration
from .changes import TextChanges, compare_versions
from .corrections import Correction, corrected, sentence_id
from .document import check_length
from .joining import join_statements
from .policy_text import PolicyText, same_words
from .refusals import NotAPolicyError


def corrections_of(declaration: Declaration) -> dict[str, Correction]:
    """Each under its sentence's id. Some may be for sentences that only earlier versions had."""
    stored = declaration.facts.get("corrections", {})
    return {sentence: Correction.from_dict(plain) for sentence, plain in stored.items()}


def is_confirmed(declaration: Declaration) -> bool:
    return not any(policy.unconfirmed for policy in declaration.policies)


def as_corrected(declaration: Declaration) -> PolicyText:
    return corrected(PolicyText.of(declaration), corrections_of(declaration))


def with_confirmation(declaration: Declaration, confirmed: bool) -> Declaration:
    policies = [replace(policy, unconfirmed=not confirmed) for policy in declaration.policies]
    return replace(declaration, policies=policies)


def with_correction(
    declaration: Declaration, sentence: str, correction: Correction | None
) -> Declaration:
    """Correct the sentence with this id or, with None, go back to Leeway's own reading of it."""
    if sentence not in map(sentence_id, PolicyText.of(declaration).sentences):
        raise NotFoundError(f"this version of the policy has no sentence {quoted(sentence)}")
    corrections = corrections_of(declaration)
    corrections.pop(sentence, None)
    if correction is not None:
        corrections[sentence] = correction
    joined = _joined(declaration, corrections)
    if not joined.policies:
        raise NotAPolicyError(
            "that would leave nothing in the policy on what is done with your data; "
            "correct another sentence first, or remove the service"
        )
    return with_confirmation(joined, is_confirmed(declaration))


def as_next_version(new: Declaration, held: Declaration) -> Declaration:
    """What a person holds after they have been given `new` in place of `held`.

    A confirmed reading stays if the text differs only in layout. Any other text takes over the
    corrections and must be confirmed again, since the reader may miss a change.
    """
    if is_confirmed(held) and same_words(new, held):
        return held
    joined = _joined(new, corrections_of(held))
    return joined if joined.policies else new


def text_changes(old: Declaration, new: Declaration) -> TextChanges:
    """Both versions are read with the newer corrections, so that a correction is no change."""
    earlier = corrected(PolicyText.of(old), corrections_of(new))
    return compare_versions(earlier, as_corrected(new))


def combined(parts: Sequence[Declaration]) -> Declaration:
    """Several texts of one service as one, such as its privacy policy and its cookie policy."""
    text, statements, choices = "", [], []
    for part in {part.text: PolicyText.of(part) for part in parts}.values():
        text += "\n\n" if text else ""
        offset = len(text)
        for one in part.statements:
            statements.append(replace(one, start=one.start + offset, end=one.end + offset))
        for choice in part.choices:
            choices.append(choice._replace(start=choice.start + offset, end=choice.end + offset))
        text += part.text
    check_length(len(text))
    whole = PolicyText(text, tuple(statements), tuple(choices))
    return _joined(replace(parts[0], text=text, facts=whole.facts()), {})


def _joined(declaration: Declaration, corrections: Mapping[str, Correction]) -> Declaration:
    """The declaration with unconfirmed policies, joined anew from its corrected statements."""
    text = corrected(PolicyText.of(declaration), corrections)
    name, service_id = declaration.policies[0].service, declaration.policies[0].service_id
    policies = [
        replace(policy, service=name, service_id=service_id)
        for policy in join_statements(text.text, text.statements)
    ]
    facts = {name: value for name, value in declaration.facts.items() if name != "corrections"}
    if corrections:
        facts["corrections"] = {sentence: one.to_dict() for sentence, one in corrections.items()}
    return replace(declaration, policies=policies, facts=facts)
