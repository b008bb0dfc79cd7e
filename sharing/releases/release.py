"""Send readings away: with the noise that they had before, and with new noise only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...common.database import Database, now
from ...common.errors import quoted
from ...common.progress import Progress, quietly
from ...common.words import count, listing
from ..readings import Readings
from ..transforms import Transform
from .accounting import epsilon_spent
from .planning import NoiseChoice, Planner
from .store import SCHEMA, Draw, next_number, save_draw, span


@dataclass(frozen=True)
class Release:
    homes: list[Readings]  # what may leave the machine
    reused: int = 0  # how many readings had been released under this setting before
    epsilon_per_day: float | None = None  # spent on these days so far, at worst; None if none was
    epsilon_per_reading: float | None = None
    other_settings: tuple[str, ...] = ()  # under which some of these days went out with noise
    meter: str = ""  # the name under which the noise is stored, if the homes have one meter
    is_trial: bool = False  # the readings are simulated, so nothing was stored

    @property
    def notes(self) -> list[str]:
        """What the person should be told."""
        notes = []
        if self.is_trial:
            notes.append(
                "This is the simulated household: its noise is not stored and spends no ε."
            )
        if self.meter:
            notes.append(
                f"The noise is stored for the meter that Leeway calls {quoted(self.meter)}."
            )
        if self.reused:
            again = count(self.reused, "reading")
            notes.append(f"{again} had been shared this way before, and kept the same noise.")
        if self.other_settings:
            notes.append(
                f"Some of these days were also shared as {listing(self.other_settings)}. "
                "Whoever holds several versions learns more than from one."
            )
        if self.epsilon_per_day is not None:
            notes.append(
                f"Total ε on these days so far: {self.epsilon_per_day:.4g} for a day, "
                f"{self.epsilon_per_reading:.4g} for a reading. It does not cover anything "
                "shared without differential privacy."
            )
        return notes


class Releases:
    """One person's releases. `person` is their id in the table `people`."""

    def __init__(self, db: Database, person: int) -> None:
        db.require(SCHEMA)
        self._db, self._person = db, person

    def release(
        self,
        homes: Sequence[Readings],
        transform: Transform,
        progress: Progress = quietly,
        choice: NoiseChoice | None = None,
    ) -> Release:
        """Transform readings that will leave the machine. New noise is stored before it returns.

        If a time that was released before would get new noise, it raises `NewNoiseError`, unless
        `choice` allows that.
        """
        if not transform.noisy or not any(homes):
            each = progress(homes, len(homes), transform.title)
            return Release([transform.apply(home) for home in each])
        transform = transform.settled(homes[0].unit)
        first, last = span(homes)
        # Noise is slow to draw, so the database is not held meanwhile. If another release was
        # stored in that time, this one is planned and drawn again.
        while True:
            with self._db.transaction():
                number = next_number(self._db, self._person)
                planner = Planner(self._db, self._person, homes, choice or NoiseChoice())
                plans = planner.plan(transform)
            shared, added = [], []
            for plan in progress(plans, len(plans), transform.title):
                values = plan.values.copy()
                if noisy := transform.apply(plan.new):
                    values[np.isnan(values)] = noisy.values
                    if planner.moves_readings(plan):
                        # ε is summed by time, so it must count on the times that they had too.
                        noisy = plan.home.with_values(values)
                    channel = plan.meter.channel_of(plan.home)
                    added.append(Draw(number, now(), transform, noisy, plan.meter.id, channel))
                shared.append(plan.home.with_values(values))
            with self._db.transaction():
                if number == next_number(self._db, self._person):
                    for draw in added:
                        save_draw(self._db, self._person, draw, draw.content())
                    break
        earlier = [draw for draw in planner.draws if _reaches_into(draw, first, last)]
        others = sorted({str(draw.setting) for draw in earlier if draw.setting != transform})
        names = {plan.meter.name for plan in plans}
        return Release(
            shared,
            sum(int(np.isfinite(plan.values).sum()) for plan in plans),
            *epsilon_spent(earlier + added, first, last),
            other_settings=tuple(others),
            meter=names.pop() if len(names) == 1 else "",
        )


def _reaches_into(draw: Draw, first: float, last: float) -> bool:
    begins, ends = span([draw.noisy])
    return begins < last and ends > first
