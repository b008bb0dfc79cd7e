"""How stored verdicts move: when a person answers, and when a source brings a new version."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ...common.errors import ConflictError
from ...policies import HardLimit, Policy, Preference, Vocabulary
from ...policies.declaration import Declaration
from ...policies.prose.policy_text import same_words
from ...policies.services import Change
from ..deciding.answers import Answered
from ..decision import Decision
from ..inbox import is_asked
from .declarations import pack
from .history import Batch, Entry
from .sources import LETTERS, NOT_RECORDED, VERDICT_OF, Source, made_by_the_service


class OlderVersionError(ConflictError):
    """A file is older than the version of its source that the person holds."""


@dataclass(frozen=True)
class Review:
    """What a new answer or setting did. The counts leave out the policies that were answered."""

    settled: int = 0  # stored policies that were open, and now are not
    reversed: int = 0  # that had been accepted, and now are not
    opened: int = 0  # that were not open, and now are
    limits: Sequence[HardLimit] = ()  # that override a new yes, or may cover what it agreed to
    replaced: Sequence[Preference] = ()  # that a new preference took the place of
    blocking: Sequence[Answered] = ()  # noes and maybes that keep a new preference from accepting

    def __bool__(self) -> bool:
        """Whether there is anything to tell."""
        return any(vars(self).values())


@dataclass
class Moves:
    """What deciding sources did, ready to be stored."""

    sources: list[Source] = field(default_factory=list)  # in their new state
    decided: list[Batch] = field(default_factory=list)
    withdrawn: list[Batch] = field(default_factory=list)
    now_accepted: list[Batch] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    moved: dict[tuple[str, Policy], tuple[str, str]] = field(default_factory=dict)  # from, to

    def review(self) -> Review:
        moves = self.moved.values()
        in_inbox = [move for (_, policy), move in self.moved.items() if is_asked(policy)]
        return Review(
            settled=sum(before == "ask" for before, _ in in_inbox),
            reversed=sum(before == "accept" for before, _ in moves),
            opened=sum(after == "ask" for _, after in in_inbox),
        )

    def take_new_verdicts(
        self, source: Source, decisions: Mapping[int, Decision], upgrade: bool
    ) -> None:
        """Follow a change in the person's answers or rules or, with `upgrade`, in Leeway's own.

        `decisions` holds those whose verdict moved, by their positions in the source.
        """
        verdicts, recorded = list(source.verdicts), list(source.recorded)
        withdrawn: list[Entry] = []
        now_accepted: list[Entry] = []
        for position, decision in decisions.items():
            before, after = VERDICT_OF[verdicts[position]], decision.verdict
            was_withdrawn = verdicts[position].isupper() and before != "accept"
            is_own = decision.is_own_answer and not upgrade
            if not is_own:
                self.moved[decision.policy.service_key, decision.policy] = before, after
            if after == "accept":
                is_news = upgrade
            else:
                is_news = not is_own and (before == "accept" or was_withdrawn)
            verdicts[position] = LETTERS[after].upper() if is_news else LETTERS[after]
            if before == "accept" or (is_news and after == "accept"):
                listed = withdrawn if before == "accept" else now_accepted
                listed.append(Entry.of(position, decision))
                recorded[position] = LETTERS[after]
        self.sources.append(replace(source, verdicts="".join(verdicts), recorded="".join(recorded)))
        self.withdrawn.append(Batch(source.key, source.current, withdrawn))
        self.now_accepted.append(Batch(source.key, source.current, now_accepted))

    def hand_out(self, source: Source, decisions: Mapping[int, Decision]) -> Source:
        """Put on record those decisions, by position, that differ from the last on record."""
        recorded, entries = list(source.recorded), []
        for position, decision in decisions.items():
            if recorded[position] != LETTERS[decision.verdict]:
                recorded[position] = LETTERS[decision.verdict]
                entries.append(Entry.of(position, decision))
        self.decided.append(Batch(source.key, source.current, entries).with_content())
        return replace(source, recorded="".join(recorded)) if entries else source

    def take_version(
        self,
        key: str,
        name: str,
        declaration: Declaration,
        decisions: Sequence[Decision],
        held: Source | None,
        vocabulary: Vocabulary,
    ) -> None:
        """Take what a source says now, in place of what the person held of it."""
        packed = pack(declaration)
        if held and held.current.digest == packed.digest:
            source = held if held.name == name else replace(held, name=name)
        else:
            verdicts = "".join(LETTERS[decision.verdict] for decision in decisions)
            source = Source(key, name, packed, None, verdicts, NOT_RECORDED * len(decisions))
            if held:
                source = self._replace_version(held, source, decisions, vocabulary)
        source = self.hand_out(source, dict(enumerate(decisions)))
        if source is not held:
            self.sources.append(source)

    def _replace_version(
        self, old: Source, new: Source, decisions: Sequence[Decision], vocabulary: Vocabulary
    ) -> Source:
        """Note what changed, and withdraw each accept that the changed policy does not get."""
        changes = new.declaration.changes_since(old.declaration, vocabulary)
        self.changes += made_by_the_service(changes, old.declaration, new.declaration, vocabulary)
        predecessor = {
            _identity(change.policy): _identity(change.before)
            for change in changes
            if change.before
        }
        letters = dict(zip(map(_identity, old.declaration.policies), old.verdicts, strict=True))
        # A service that collected nothing was accepted, so its first policy withdraws that.
        was_harmless = old.declaration.collects_nothing and not old.declaration.is_vendor_list
        if_new = LETTERS["accept" if was_harmless else "ask"]
        verdicts, withdrawn = list(new.verdicts), []
        for position, decision in enumerate(decisions):
            identity = _identity(decision.policy)
            before = letters.get(predecessor.get(identity, identity), if_new)
            was_accepted = VERDICT_OF[before] == "accept"
            if was_accepted and decision.verdict != "accept":
                withdrawn.append(Entry.of(position, decision))
                verdicts[position] = verdicts[position].upper()
            elif before.isupper() and was_accepted == (decision.verdict == "accept"):
                # The earlier news still holds, and the person has yet to acknowledge it.
                verdicts[position] = verdicts[position].upper()
        self.withdrawn.append(Batch(new.key, new.current, withdrawn))
        if new.declaration.is_prose:
            says_the_same = same_words(old.declaration, new.declaration)
        else:
            identities = set(map(_identity, new.declaration.policies))
            says_the_same = not changes and identities == letters.keys()
        # A file that says nothing new must not push out the version that it is compared with.
        previous = old.previous if says_the_same else old.current.digest
        return replace(new, previous=previous, verdicts="".join(verdicts))


def split_by_source(
    sources: Sequence[Source], decisions: Mapping[int, Decision]
) -> dict[Source, dict[int, Decision]]:
    """Turn positions among the policies of all sources into positions within each source."""
    starts = [0, *accumulate(len(source.verdicts) for source in sources)]
    split: dict[Source, dict[int, Decision]] = defaultdict(dict)
    for position, decision in decisions.items():
        number = bisect_right(starts, position) - 1
        split[sources[number]][position - starts[number]] = decision
    return split


def refuse_older(held: Iterable[Source], declarations: Mapping[str, Declaration]) -> None:
    for source in held:
        old, new = source.declaration.version, declarations[source.key].version
        if new < old:
            raise OlderVersionError(
                f"this is version {_number(new)}, and you hold the newer version {_number(old)}"
            )


def _number(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version)) or "0"


def _identity(policy: Policy) -> tuple[str, Policy]:
    return policy.service_key, policy.as_declared()
