"""Before noise is drawn: whose readings these are, and what the person has to confirm."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ...common.database import Database
from ...common.errors import LeewayError, quoted
from ...common.words import first_few, listing, tidy
from ..readings import DAY, Floats, Readings
from ..transforms import Transform
from .meters import Meter, Meters, marks_of
from .noise_reuse import is_moved, may_repeat, overlaps, stored_values
from .store import Draw, load_draws, span

MAX_NAME = 100
AVERAGING = "Whoever gets both versions can average the noise away."


@dataclass(frozen=True)
class NoiseChoice:
    """What the person says about readings whose dates were shared with noise before."""

    meter: str = ""  # their name for the meter
    same_meter: bool = False  # it is the meter that those dates were shared from
    new_noise: bool = False  # new noise may be drawn for those dates


class NewNoiseError(LeewayError):
    """New noise would cover times that were released. Nothing is drawn until the person agrees.

    `meters` names the meters that the readings may be from. It is empty if the meter is known.
    """

    def __init__(
        self, reason: str, advice: str, meters: Sequence[str] = (), can_be_all: bool = False
    ) -> None:
        super().__init__(f"{reason} {advice}")
        self.reason, self.meters, self.can_be_all = reason, list(meters), can_be_all


@dataclass(frozen=True, eq=False)
class Plan:
    """One home's part of a release, before any noise is drawn."""

    home: Readings
    meter: Meter
    values: Floats  # the stored ones, and NaN where noise is to be drawn
    is_new_meter: bool
    rivals: tuple[int, ...]  # meters that the file points to, though the person named another

    @property
    def new(self) -> Readings:
        return self.home[np.isnan(self.values)]


class Planner:
    """Finds each home's meter and stored values. Use it within one transaction."""

    def __init__(
        self, db: Database, person: int, homes: Sequence[Readings], choice: NoiseChoice
    ) -> None:
        if len(choice.meter) > MAX_NAME:
            raise LeewayError(f"--meter: a name has at most {MAX_NAME} characters")
        self._homes = _with_distinct_names(homes)
        self._choice = replace(choice, meter=tidy(choice.meter))
        self._meters = Meters(db, person)
        self._meters.adopt_earlier_releases()
        first, last = span(homes)
        self._load = lambda: load_draws(db, person, first - DAY, last + DAY)
        self._index()

    def plan(self, setting: Transform) -> list[Plan]:
        plans, by_marks = [], {}
        for home, marks in zip(self._homes, marks_of(self._homes), strict=True):
            if tuple(marks) not in by_marks:  # homes without numbers share their file's meter
                by_marks[tuple(marks)] = self._meter_of(home, marks)
            meter, is_new, rivals = by_marks[tuple(marks)]
            own = self._of_channel[meter.id, meter.channel_of(home)]
            plans.append(Plan(home, meter, stored_values(home, setting, own), is_new, rivals))
        if not self._choice.new_noise:
            for plan in plans:
                self._check(plan, setting)
        return plans

    def moves_readings(self, plan: Plan) -> bool:
        """Whether readings that were released may get their new noise at other times."""
        own = self._of_channel[plan.meter.id, plan.meter.channel_of(plan.home)]
        new = plan.new
        return any(is_moved(plan.home, new, draw) for draw in own)

    def _index(self) -> None:
        """Load the stored draws, and group them by meter, by channel and by kind of number."""
        self.draws = self._load()
        self._of_meter: dict[int | None, list[Draw]] = defaultdict(list)
        self._of_channel: dict[tuple[int | None, str], list[Draw]] = defaultdict(list)
        seen = set()
        for draw in self.draws:
            self._of_channel[draw.meter, draw.channel].append(draw)
            # The homes of one file mostly share their times, so one of them can stand for all.
            times = (
                draw.meter,
                draw.number,
                draw.noisy.starts.tobytes(),
                draw.noisy.durations.tobytes(),
            )
            if times not in seen:
                seen.add(times)
                self._of_meter[draw.meter].append(draw)
        self._of_kind: dict[str, list[Meter]] = defaultdict(list)
        for meter in self._meters.by_id.values():
            if self._of_meter[meter.id]:
                self._of_kind[meter.id_kind].append(meter)

    def _meter_of(self, home: Readings, marks: list[str]) -> tuple[Meter, bool, tuple[int, ...]]:
        """The meter, whether it is new, and other meters that the file itself points to."""
        meters, choice = self._meters, self._choice
        # In a file of several homes, the person's choice is only for those without meter numbers.
        choice_applies = len(self._homes) == 1 or not home.origin.meter_ids
        name = choice.meter if choice_applies else ""
        known = meters.marked(marks)
        named = meters.named(name) if name else None
        if named:
            same = [named]
        elif name and (choice.new_noise or any(meter.is_named for meter in known)):
            same = []
        else:
            same = known
        is_new = not same
        if is_new:
            same = [meters.add(id_kind=home.origin.id_kind if home.origin.meter_ids else "")]
        if choice.same_meter and choice_applies:
            candidates = self._candidates(home, same[0], is_new)
            if not self._can_be_one(candidates):
                raise self._which_meter(candidates)
            # Among unnamed meters a merge keeps the first, so a new one goes last.
            in_order = [*candidates, *known, *same] if is_new else [*same, *known, *candidates]
            same = list(dict.fromkeys(in_order))
        meter = meters.merge(same)
        if len(same) > 1:
            self._index()
        if name and not named:
            meter = meters.rename(meter, name)
        meters.mark(meter, marks)
        return meter, is_new, tuple(one.id for one in known if one not in same)

    def _check(self, plan: Plan, setting: Transform) -> None:
        """Raise the question that must be answered before noise is drawn for this home."""
        new = plan.new
        if not new:
            return
        candidates = self._candidates(new, plan.meter, plan.is_new_meter, plan.rivals)
        if candidates:
            raise self._which_meter(candidates)
        again = [draw for draw in self._of_meter[plan.meter.id] if may_repeat(plan.home, new, draw)]
        if not again:
            return
        settings = sorted({str(draw.setting) for draw in again if draw.setting != setting})
        how = f"as {listing(settings)}" if settings else "but read from the file in another way"
        raise NewNoiseError(
            f"Some of these times were shared from {quoted(plan.meter.name)} with noise before, "
            f"{how}. They would get new noise. {AVERAGING}",
            "Add --new-noise to draw it all the same; it counts towards ε.",
        )

    def _candidates(
        self, home: Readings, meter: Meter, is_new: bool, rivals: Sequence[int] = ()
    ) -> list[Meter]:
        """The other meters that released some of these times, and may be this one after all."""
        others = [self._meters.by_id[number] for number in rivals]
        for kind, meters in self._of_kind.items():
            if not kind or kind != meter.id_kind:  # another number of one kind is another meter
                others += [one for one in meters if one.id != meter.id and one.id not in rivals]
        return [
            other
            for other in others
            if any(overlaps(home, draw) for draw in self._of_meter[other.id])
            and (is_new or other.id in rivals or not self._are_distinct(meter, other))
        ]

    def _are_distinct(self, one: Meter, other: Meter) -> bool:
        """The person has named both, or has had both draw noise for the same times."""
        if (one.is_named and other.is_named) or (one.id_kind and one.id_kind == other.id_kind):
            return True
        return any(
            first.setting == second.setting and overlaps(first.noisy, second)
            for first in self._of_meter[one.id]
            for second in self._of_meter[other.id]
        )

    def _can_be_one(self, meters: Sequence[Meter]) -> bool:
        return not any(self._are_distinct(*pair) for pair in combinations(meters, 2))

    def _which_meter(self, candidates: Sequence[Meter]) -> NewNoiseError:
        names = [meter.name for meter in candidates]
        shown = first_few([quoted(name) for name in names], 5, "others")
        can_be_all = self._can_be_one(candidates)
        answer = "--same-meter" if can_be_all else "--meter with its name"
        return NewNoiseError(
            f"Some of these dates were shared with noise before, from {listing(shown)}, and "
            "nothing in this file shows whether it is from the same meter.",
            f"If it is, add {answer}, and those dates keep their noise. "
            "If it is from another meter, add --new-noise.",
            names,
            can_be_all,
        )


def _with_distinct_names(homes: Sequence[Readings]) -> list[Readings]:
    """Several homes that have neither numbers nor names are known by their order."""
    named = []
    for number, home in enumerate(homes, 1):
        if len(homes) > 1 and not (home.origin.home or home.origin.meter_ids):
            home = replace(home, origin=replace(home.origin, home=f"home {number}"))
        named.append(home)
    return named
