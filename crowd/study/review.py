"""Who is paid, and who is analysed. These are separate facts.

Pay follows Prolific's grounds for rejection, the strictest of the platforms' rules.
"""

import statistics
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..participants import Participant
from ..projects import Project
from ..store import pay_list
from .file import StudyFile
from .protocol import OWN
from .store import Run, Studies

SHORT_STUDY = 5  # minutes; in a shorter one, a single failed check is a ground for rejection
DEVIATIONS = 3
FAILED_CHECK, HURRIED, TOO_FAST = "failed an attention check", "hurried", "far too fast"
OUTCOMES = (FAILED_CHECK, TOO_FAST, HURRIED, "withdrawn", "dropped out", "still answering", None)
PAY_LISTS = ("approvals", "bonuses", "rejections")


class Conduct(NamedTuple):
    """How someone went about the study."""

    stage: str
    answered: int
    seconds: float
    median_seconds: float  # for an answer to a request; a break hardly moves it
    failed_checks: int
    matching_repeats: int


@dataclass(frozen=True)
class Record:
    person: Participant
    conduct: Conduct | None  # None before the instructions, and after withdrawal
    unpaid: str | None  # why
    excluded: str | None  # the first reason that applies

    @property
    def consistent(self) -> bool | None:
        """Whether two thirds of the repeats match. None without repeats, or before the end."""
        repeats = self.person.project.file.repeats
        if not (self.conduct and self.person.finished_at and repeats):
            return None
        return 3 * self.conduct.matching_repeats >= 2 * repeats

    def row(self) -> dict[str, object]:
        person, conduct = self.person, self.conduct
        return {
            "platform_id": person.platform_id,
            "state": person.state,
            "answered": conduct and conduct.answered,
            "seconds": conduct and round(conduct.seconds, 1),
            "median_seconds": conduct and round(conduct.median_seconds, 2),
            "failed_checks": conduct and conduct.failed_checks,
            "matching_repeats": conduct and conduct.matching_repeats,
            "consistent": self.consistent,
            "paid": not self.unpaid,
            "unpaid_because": self.unpaid,
            "analysed": not self.excluded,
            "excluded_because": self.excluded,
        }


@dataclass(frozen=True)
class Review:
    """A study as it stands. The live page, the pay lists, the report and the export show one."""

    studies: Studies
    project: Project[StudyFile]
    everyone: bool = False  # analyse all who finished and did not withdraw, however they did
    simulated: bool = False

    @cached_property
    def records(self) -> list[Record]:
        """Everyone who consented, in order of arrival."""
        people = {
            person: (_conduct if person.state == "still answering" else _settled_conduct)(
                self.studies, person
            )
            for person in self.studies.people.of(self.project)
        }
        times = [how.seconds for person, how in people.items() if how and person.finished_at]
        floor = statistics.mean(times) - DEVIATIONS * statistics.stdev(times) if times[1:] else 0
        return [_judge(person, conduct, floor) for person, conduct in people.items()]

    def is_analysed(self, record: Record) -> bool:
        finished = bool(record.conduct and record.person.finished_at)
        return finished and (self.everyone or not record.excluded)

    def analysed(self) -> list[tuple[Record, Run]]:
        kept = filter(self.is_analysed, self.records)
        return [(record, run) for record in kept if (run := self.studies.run(record.person))]

    def pay_list(self, which: str) -> str:
        """Rejections are lines of `id,reason`, for the researcher to look over."""
        if which != "rejections":
            return pay_list((r.person for r in self.records if not r.unpaid), which)
        known = (r for r in self.records if r.person.finished_at and r.person.platform_id)
        return "".join(f"{r.person.platform_id},{r.unpaid}\n" for r in known if r.unpaid)

    def outcomes(self) -> list[dict[str, object]]:
        """How many were left out for each reason, and how many of those are paid all the same."""
        people = Counter(record.excluded for record in self.records)
        paid = Counter(record.excluded for record in self.records if not record.unpaid)
        return [
            {"outcome": reason or "analysed", "participants": people[reason], "paid": paid[reason]}
            for reason in OUTCOMES
        ]

    def progress(self) -> list[dict[str, object]]:
        """Where those who have not finished are, or where they stopped."""
        counts = Counter(
            (record.conduct.stage if record.conduct else "instructions", record.person.state)
            for record in self.records
        )
        return [
            {
                "stage": stage,
                "still_answering": counts[stage, "still answering"],
                "dropped_out": counts[stage, "dropped out"],
            }
            for stage in ("instructions", "learning", "evaluation")
        ]


def _conduct(studies: Studies, person: Participant) -> Conduct | None:
    if not (run := studies.run(person)):
        return None
    file, seconds, learning = person.project.file, run.seconds(), run.answered("learning")
    if file.blind:
        matches = [step.answer == run.own[step.request] for step in run.answered("repeat")]
    else:  # the paper counts a repeat as matching when they are satisfied with their own answer
        matches = [step.answer == "yes" for step in run.answered("rating") if step.model == OWN]
    return Conduct(
        "learning" if len(learning) < file.questions else "evaluation",
        len(seconds),
        sum(seconds.values()),
        statistics.median([seconds[step.number] for step in learning] or [0]),
        sum(step.answer != step.shown for step in run.answered("check")),
        sum(matches),
    )


# So that the live page reads only those who are answering. Someone who comes back or withdraws
# is a different `Participant` value, and is read again.
_settled_conduct = lru_cache(maxsize=50_000)(_conduct)


def _judge(person: Participant, conduct: Conduct | None, floor: float) -> Record:
    if not (conduct and person.finished_at):
        return Record(person, conduct, None if person.finished_at else person.state, person.state)
    file, failed, too_fast = person.project.file, conduct.failed_checks, conduct.seconds < floor
    grounds = {
        "failed attention checks": failed >= (1 if file.length < SHORT_STUDY else 2),
        TOO_FAST: too_fast,
    }
    doubts = {
        FAILED_CHECK: failed,
        TOO_FAST: too_fast,
        HURRIED: conduct.median_seconds < file.min_seconds,
    }
    unpaid, excluded = (next(filter(flags.get, flags), None) for flags in (grounds, doubts))
    return Record(person, conduct, unpaid, excluded)
