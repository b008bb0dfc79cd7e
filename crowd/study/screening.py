"""Who is paid, and who is analysed. These are separate facts.

Pay follows Prolific's grounds for rejection, the strictest of the platforms' rules.
"""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ..participants import Participant
from ..pay import PayRow, can_be_paid, pay_rows
from ..projects import Project
from .arms import Arm
from .file import StudyFile
from .run import Measures, Run
from .standings import Standing
from .store import Studies

SHORT_STUDY = 5  # Minutes. In a shorter study, a single failed check is a ground for rejection.
DEVIATIONS = 3  # A total time this many standard deviations below the mean is far too fast.
FAILED_CHECK, HURRIED, TOO_FAST = "failed an attention check", "hurried", "far too fast"
OUTCOMES = (FAILED_CHECK, TOO_FAST, HURRIED, "withdrawn", "dropped out", "still answering", None)
PAY_LISTS = ("approvals", "bonuses", "rejections")


@dataclass(frozen=True)
class Record:
    """One participant, as screened."""

    person: Participant
    arm: Arm | None  # None until they have opened their first page.
    measures: Measures | None  # None before the instructions, and after withdrawal.
    unpaid_because: str | None
    excluded_because: str | None  # The first reason that applies.

    @property
    def consistent(self) -> bool | None:
        """Whether two thirds of the repeats match. None without repeats, or before the end."""
        if not (self.measures and self.person.finished_at and self.arm and self.arm.repeats):
            return None
        return 3 * self.measures.matching_repeats >= 2 * self.arm.repeats

    def row(self) -> dict[str, object]:
        person, measures = self.person, self.measures
        row: dict[str, object] = {"platform_id": person.platform_id}
        if person.project.file.conditions:
            row["condition"] = self.arm and self.arm.name
        return row | {
            "state": person.state,
            "answered": measures and measures.answered,
            "seconds": measures and round(measures.seconds, 1),
            "median_seconds": measures and round(measures.median_seconds, 2),
            "failed_checks": measures and measures.failed_checks,
            "matching_repeats": measures and measures.matching_repeats,
            "consistent": self.consistent,
            "paid": not self.unpaid_because if can_pay(person.project) else None,
            "unpaid_because": self.unpaid_because if can_pay(person.project) else None,
            "analysed": not self.excluded_because,
            "excluded_because": self.excluded_because,
        }


def can_pay(project: Project[StudyFile]) -> bool:
    """On an open link there are no ids, so only a completion code shows who took part."""
    return bool(project.platform.fields or project.file.completion_code)


@dataclass(frozen=True)
class Screening:
    """A study as it stands. The live page, the pay lists, the report and the export show one."""

    studies: Studies
    project: Project[StudyFile]
    everyone: bool = False  # Analyse all who finished and did not withdraw, however they did.
    simulated: bool = False

    @cached_property
    def records(self) -> list[Record]:
        """Everyone who consented, in order of arrival."""
        people = self.studies.people.of(self.project)
        standings = self.studies.standings.of(self.project)
        floors = _time_floors(standings.values())
        records = []
        for person in people:
            standing = standings.get(person.id, Standing())
            if person.finished_at:
                records.append(self._finished(person, standing, floors[standing.condition]))
            else:
                measures = self.studies.measures(person)
                arm = self._arm(standing)
                records.append(Record(person, arm, measures, person.state, person.state))
        return records

    def is_analysed(self, record: Record) -> bool:
        finished = bool(record.measures and record.person.finished_at)
        return finished and (self.everyone or not record.excluded_because)

    def analysed(self) -> list[tuple[Record, Run]]:
        kept = filter(self.is_analysed, self.records)
        return [(record, run) for record in kept if (run := self.studies.steps.run(record.person))]

    def pay_rows(self, which: str) -> list[PayRow]:
        """Rejections are rows of an id and a reason, for the researcher to look over."""
        if which != "rejections":
            return pay_rows((r.person for r in self.records if not r.unpaid_because), which)
        return [
            [record.person.platform_id, record.unpaid_because]
            for record in self.records
            if record.unpaid_because and can_be_paid(record.person)
        ]

    def outcomes(self) -> list[dict[str, object]]:
        """How many were left out for each reason, and how many of those are paid all the same."""
        people = Counter(record.excluded_because for record in self.records)
        paid = Counter(r.excluded_because for r in self.records if not r.unpaid_because)
        rows = []
        for reason in OUTCOMES:
            row: dict[str, object] = {"outcome": reason or "analysed"}
            row["participants"] = people[reason]
            if can_pay(self.project):
                row["paid"] = paid[reason]
            rows.append(row)
        return rows

    def conditions(self) -> list[dict[str, object]]:
        """How many were assigned to each condition, and how many of those remain."""
        rows: list[dict[str, object]] = []
        for arm in self.project.file.arms.values():
            theirs = [
                record for record in self.records if record.arm and record.arm.name == arm.name
            ]
            rows.append(
                {
                    "condition": arm.name,
                    "assigned": len(theirs),
                    "finished": sum(record.person.state == "finished" for record in theirs),
                    "analysed": sum(map(self.is_analysed, theirs)),
                }
            )
        return rows

    def progress(self) -> list[dict[str, object]]:
        """Where those who have not finished are, or where they stopped."""
        counts = Counter(
            (record.measures.stage if record.measures else "instructions", record.person.state)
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

    def _arm(self, standing: Standing) -> Arm | None:
        return None if standing.condition is None else self.project.file.arms[standing.condition]

    def _finished(self, person: Participant, standing: Standing, floor: float) -> Record:
        """Withdrawing after the end takes someone out of the analysis, but leaves their pay."""
        arm, measures = self._arm(standing), standing.measures
        failed = standing.failed_checks or 0
        too_fast = standing.seconds is not None and standing.seconds < floor

        unpaid = None
        if arm and failed >= (1 if arm.minutes < SHORT_STUDY else 2):
            unpaid = "failed attention checks"
        elif too_fast:
            unpaid = TOO_FAST

        excluded = None
        if measures is None:
            excluded = "withdrawn"
        elif failed:
            excluded = FAILED_CHECK
        elif too_fast:
            excluded = TOO_FAST
        elif measures.median_seconds < self.project.file.min_seconds:
            excluded = HURRIED
        return Record(person, arm, measures, unpaid, excluded)


def _time_floors(standings: Iterable[Standing]) -> dict[str | None, float]:
    """For each condition, the total time below which someone is far too fast."""
    times = defaultdict(list)
    for standing in standings:
        if standing.seconds is not None:
            times[standing.condition].append(standing.seconds)
    floors: dict[str | None, float] = defaultdict(float)
    for condition, seconds in times.items():
        if len(seconds) > 1:
            floors[condition] = statistics.fmean(seconds) - DEVIATIONS * statistics.stdev(seconds)
    return floors
