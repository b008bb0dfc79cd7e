"""A study taken by simulated participants, through the same store as real ones."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ...common.database import Database
from ...common.progress import Progress, quietly
from ...datasets.people import KINDS
from ...policies import ANSWERS, Answer, Preference
from ..platforms import Arrival
from ..projects import Project
from .file import Button, StudyFile
from .power import PlantedEffects
from .predicting import predict
from .protocol import Step, assigned_preference
from .screening import Screening
from .store import Studies
from .turn import Turn

NO_PLATFORM = {"platform": "open_link", "secret_key": "", "return_url": ""}
MAYBE_SHARE = 0.3  # With stated effects, this share of the answers that are not yes is maybe.


@dataclass(frozen=True)
class Manner:
    seconds: float = 6  # for a usual step
    slips: float = 0.05  # The share of requests and ratings that are answered at random.
    misreads: float = 0.01  # The same for attention checks.
    leaves: bool = False


CARELESS = Manner(seconds=3, slips=0.5, misreads=0.7)
HURRIED = Manner(seconds=0.5, slips=0.8, misreads=0.3)
ERRATIC = Manner(slips=0.5)
MANNERS = {3: CARELESS, 6: HURRIED, 8: Manner(leaves=True), 11: ERRATIC}  # in each twelve


@contextmanager
def scratch_study(file: StudyFile, places: int) -> Iterator[tuple[Studies, Project]]:
    """The study on an open link, in a database that is deleted afterwards."""
    code = "" if file.platform == "open_link" and not file.completion_code else "PREVIEW"
    changes = {**NO_PLATFORM, "completion_code": code, "places": places}
    with (
        TemporaryDirectory(prefix="leeway-") as folder,
        closing(Database(Path(folder, "scratch.db"))) as db,
    ):
        studies = Studies(db)
        yield studies, studies.create(file.model_copy(update=changes))


@contextmanager
def rehearse(
    file: StudyFile,
    participants: int,
    progress: Progress = quietly,
    jobs: int = -1,
    planted: PlantedEffects | None = None,
) -> Iterator[Screening]:
    from joblib import Parallel, delayed

    with scratch_study(file, participants) as (studies, project):
        waiting = []
        for number in progress(range(participants), participants, "Answering"):
            actor = _Actor(studies, project, number, planted or PlantedEffects())
            if actor.go_on():
                waiting.append(actor)
        if waiting:
            fits = (delayed(predict)(project, studies.run(actor.person)) for actor in waiting)
            fitted = zip(waiting, Parallel(jobs, return_as="generator")(fits), strict=True)
            for actor, made in progress(fitted, len(waiting), "Fitting"):
                studies.keep(actor.person, made, actor.clock)
                actor.go_on()
        studies.db.run("UPDATE participants SET active_at = ''")  # Those who left have dropped out.
        yield Screening(studies, project, simulated=True)


class _Actor:
    """A simulated participant.

    On generated requests they are one of the simulated people, with a preference of their own.
    On the researcher's own requests, or with stated effects, they follow those effects alone.
    """

    def __init__(
        self, studies: Studies, project: Project[StudyFile], number: int, planted: PlantedEffects
    ) -> None:
        self.studies, self.file, self.planted = studies, project.file, planted
        seed = f"rehearsal {self.file.seed}.{number}"
        self.rng, self.clock = random.Random(seed), 1.0
        self.manner = MANNERS.get(number % 12, Manner())
        self.pace = self.manner.seconds * self.rng.lognormvariate(0, 0.25)
        with studies.db.transaction():
            self.person = studies.people.consent(project, Arrival(), seed)
            self.arm = studies.arm(self.person)
            self.leaves_at = self.rng.randint(1, self.arm.questions) if self.manner.leaves else None
            self.mind = None
            if not (self.arm.own_requests or planted.sizes):
                kinds = list(KINDS.values())
                self.mind = kinds[number % len(kinds)](seed, self.arm.vocabulary)
            self._reply()
            studies.begin(self.person, self._preference(), self.clock)
        self.planted_buttons = {} if self.mind else self._draw_buttons()

    def go_on(self) -> bool:
        """Answer as far as they can. True if they now wait for the models."""
        with self.studies.db.transaction():
            while turn := self.studies.turn(self.person):
                if turn.waiting or turn.step.number == self.leaves_at:
                    return turn.waiting
                self.clock += self.pace * self.rng.lognormvariate(0, 0.4)
                self.studies.answer(self.person, turn.step.number, self._press(turn), self.clock)
            self._reply()
        return False

    def _preference(self) -> Preference | None:
        if self.arm.preference == "none":
            return None
        if self.mind:
            return self.mind.preferences[0]
        return assigned_preference(self.file, self.studies.seat(self.person))

    def _reply(self) -> None:
        """The researcher's own questions are answered at random."""
        if part := self.studies.open_questions(self.person):
            questions = (*self.file.before, *self.file.after)
            given = {q.name: self.rng.choice(q.choices or ["simulated"]) for q in questions}
            self.studies.reply(self.person, part, given)

    def _press(self, turn: Turn) -> str:
        step = turn.step
        slips = self.manner.misreads if step.phase == "check" else self.manner.slips
        if not self.mind and self.manner not in (CARELESS, HURRIED):
            slips = 0  # Slips by people who are analysed would shrink the stated effects.
        if self.rng.random() < slips or step.phase == "summary":
            return self.rng.choice(turn.buttons).value
        if step.phase == "check":
            return str(step.shown)
        own = self._own_button(step)
        if step.phase != "rating":
            return own.value
        if own.meaning == step.shown:
            return "yes"
        return "maybe" if "maybe" in (own.meaning, step.shown) else "no"

    def _own_button(self, step: Step) -> Button:
        if self.mind:
            return self._button_for(self.mind.view(step.policy, step.number))
        return self.planted_buttons[step.request]

    def _draw_buttons(self) -> dict[int, Button]:
        """What they would press for each of their requests."""
        run = self.studies.run(self.person)
        requests = {step.request: step.item or 0 for step in run.steps} if run else {}
        items = np.array([list(requests.values())])
        rng = np.random.default_rng(self.rng.getrandbits(64))
        [reluctances] = self.planted.reluctance(self.arm, items, rng)
        [chances] = self.planted.chances(self.file, self.arm, items)
        buttons = {}
        for request, reluctance, chance in zip(requests, reluctances, chances, strict=True):
            lines = [chance, chance + MAYBE_SHARE * (1 - chance)]
            buttons[request] = self._button_for(ANSWERS[np.searchsorted(lines, reluctance)])
        return buttons

    def _button_for(self, answer: Answer) -> Button:
        """Any button with this meaning. On a scale without a maybe, they say no."""
        buttons = self.file.request_buttons
        fitting = [button for button in buttons if button.meaning == answer]
        return self.rng.choice(fitting or [b for b in buttons if b.meaning == "no"])
