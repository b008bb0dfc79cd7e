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
from .scratch import scratch_study
from .screening import Screening
from .store import Studies
from .turn import Turn

MAYBE_SHARE = 0.3  # With stated effects, this share of the answers that are not yes is maybe.


@dataclass(frozen=True)
class ResponseStyle:
    seconds: float = 6  # for a usual step
    slips: float = 0.05  # The share of requests and ratings that are answered at random.
    misreads: float = 0.01  # The same for attention checks.
    leaves: bool = False


CARELESS = ResponseStyle(seconds=3, slips=0.5, misreads=0.7)
HURRIED = ResponseStyle(seconds=0.5, slips=0.8, misreads=0.3)
ERRATIC = ResponseStyle(slips=0.5)
# Of every twelve participants, these four answer badly or leave.
STYLES = {3: CARELESS, 6: HURRIED, 8: ResponseStyle(leaves=True), 11: ERRATIC}


@contextmanager
def rehearse(
    file: StudyFile,
    participants: int,
    progress: Progress = quietly,
    jobs: int = -1,
    planted: PlantedEffects | None = None,
) -> Iterator[Screening]:
    """Run the study in a database that is deleted at the end of the `with` block."""
    from joblib import Parallel, delayed

    with (
        TemporaryDirectory(prefix="leeway-") as folder,
        closing(Database(Path(folder, "rehearsal.db"))) as db,
    ):
        studies, project = scratch_study(db, file, participants)
        waiting = []
        for number in progress(range(participants), participants, "Answering"):
            simulated = _SimulatedParticipant(studies, project, number, planted or PlantedEffects())
            if simulated.proceed():
                waiting.append(simulated)
        if waiting:
            fits = (
                delayed(predict)(project.file, studies.steps.run(simulated.person))
                for simulated in waiting
            )
            fitted = zip(waiting, Parallel(jobs, return_as="generator")(fits), strict=True)
            for simulated, made in progress(fitted, len(waiting), "Fitting"):
                studies.steps.store_predictions(simulated.person, made, simulated.clock)
                simulated.proceed()
        studies.db.run("UPDATE participants SET active_at = ''")  # Those who left have dropped out.
        yield Screening(studies, project, simulated=True)


class _SimulatedParticipant:
    """Goes through a study as a real participant would.

    On generated requests they are one of the simulated people, with a preference of their own.
    On the researcher's own requests, or with stated effects, they follow those effects alone.
    """

    def __init__(
        self, studies: Studies, project: Project[StudyFile], number: int, planted: PlantedEffects
    ) -> None:
        self.studies, self.file, self.planted = studies, project.file, planted
        seed = f"rehearsal {self.file.seed}.{number}"
        self.rng, self.clock = random.Random(seed), 1.0
        self.style = STYLES.get(number % 12, ResponseStyle())
        self.pace = self.style.seconds * self.rng.lognormvariate(0, 0.25)
        with studies.db.transaction():
            self.person = studies.people.consent(project, Arrival(), seed)
            self.arm = studies.seats.arm(self.person)
            self.leaves_at = self.rng.randint(1, self.arm.questions) if self.style.leaves else None
            self.simulated_person = None
            if not (self.arm.own_requests or planted.sizes):
                kinds = list(KINDS.values())
                self.simulated_person = kinds[number % len(kinds)](seed, self.arm.vocabulary)
            self._reply()
            studies.begin(self.person, self._preference(), self.clock)
        self.planted_buttons = {} if self.simulated_person else self._draw_buttons()

    def proceed(self) -> bool:
        """Answer as far as they can. True if they now wait for the models."""
        with self.studies.db.transaction():
            while turn := self.studies.steps.turn(self.person):
                if turn.waiting or turn.step.number == self.leaves_at:
                    return turn.waiting
                self.clock += self.pace * self.rng.lognormvariate(0, 0.4)
                self.studies.answer(self.person, turn.step.number, self._press(turn), self.clock)
            self._reply()
        return False

    def _preference(self) -> Preference | None:
        if self.arm.preference == "none":
            return None
        if self.simulated_person:
            return self.simulated_person.preferences[0]
        return assigned_preference(self.file, self.studies.seats.of(self.person))

    def _reply(self) -> None:
        """The researcher's own questions are answered at random."""
        if part := self.studies.open_questions(self.person):
            questions = (*self.file.before, *self.file.after)
            given = {q.name: self.rng.choice(q.choices or ["simulated"]) for q in questions}
            self.studies.reply(self.person, part, given)

    def _press(self, turn: Turn) -> str:
        step = turn.step
        slips = self.style.misreads if step.phase == "check" else self.style.slips
        if not self.simulated_person and self.style not in (CARELESS, HURRIED):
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
        if self.simulated_person:
            return self._button_for(self.simulated_person.view(step.policy, step.number))
        return self.planted_buttons[step.request]

    def _draw_buttons(self) -> dict[int, Button]:
        """What they would press for each of their requests."""
        run = self.studies.steps.run(self.person)
        requests = {step.request: step.item or 0 for step in run.steps} if run else {}
        items = np.array([list(requests.values())])
        rng = np.random.default_rng(self.rng.getrandbits(64))
        [reluctances] = self.planted.reluctance(self.arm, items, rng)
        [chances] = self.planted.chances(self.file, self.arm, items)
        buttons = {}
        for request, reluctance, chance in zip(requests, reluctances, chances, strict=True):
            thresholds = [chance, chance + MAYBE_SHARE * (1 - chance)]
            buttons[request] = self._button_for(ANSWERS[np.searchsorted(thresholds, reluctance)])
        return buttons

    def _button_for(self, answer: Answer) -> Button:
        """Any button with this meaning. On a scale without a maybe, they say no."""
        buttons = self.file.request_buttons
        fitting = [button for button in buttons if button.meaning == answer]
        return self.rng.choice(fitting or [b for b in buttons if b.meaning == "no"])
