"""A study taken by simulated participants, through the same store as real ones."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ...common.database import Database
from ...common.progress import Progress, quietly
from ...datasets.people import SimulatedPerson, simulated_people
from ...policies import ANSWERS, Answer
from ..platforms import Arrival
from ..projects import Project
from .file import StudyFile
from .fitting import predict
from .protocol import Step
from .review import Review
from .store import Studies

NO_PLATFORM = {"platform": "open_link", "completion_code": "", "secret_key": "", "return_url": ""}


@dataclass(frozen=True)
class Manner:
    seconds: float = 6  # for a usual step
    slips: float = 0.05  # the share of requests and ratings answered at random
    misreads: float = 0.01  # the same for attention checks
    leaves: bool = False


CARELESS = Manner(seconds=3, slips=0.5, misreads=0.7)
HURRIED = Manner(seconds=0.5, slips=0.8, misreads=0.3)
MANNERS = {3: CARELESS, 6: HURRIED, 8: Manner(leaves=True), 11: Manner(slips=0.5)}  # of each 12


@contextmanager
def scratch_study(file: StudyFile, places: int) -> Iterator[tuple[Studies, Project]]:
    """The study on an open link, in a database that is deleted afterwards."""
    with (
        TemporaryDirectory(prefix="leeway-") as folder,
        closing(Database(Path(folder, "scratch.db"))) as db,
    ):
        studies = Studies(db)
        yield studies, studies.create(file.model_copy(update={**NO_PLATFORM, "places": places}))


@contextmanager
def rehearse(
    file: StudyFile, participants: int, progress: Progress = quietly, jobs: int = -1
) -> Iterator[Review]:
    from joblib import Parallel, delayed

    with scratch_study(file, participants) as (studies, project):
        people = simulated_people(participants, f"rehearsal {file.seed}", file.terms)
        actors = (
            _Actor(studies, project, mind, MANNERS.get(number % 12, Manner()))
            for number, mind in enumerate(people)
        )
        staying = [a for a in progress(actors, participants, "Answering") if a.go_on()]
        fits = (delayed(predict)(project, studies.run(actor.person)) for actor in staying)
        fitted = zip(staying, Parallel(jobs, return_as="generator")(fits), strict=True)
        for actor, made in progress(fitted, len(staying), "Fitting"):
            studies.keep(actor.person, made, actor.clock)
            actor.go_on()
        studies.db.run("UPDATE participants SET active_at = ''")  # time passes
        yield Review(studies, project, simulated=True)


class _Actor:
    """Brings a preference of their own, whether or not the study assigns them."""

    def __init__(
        self, studies: Studies, project: Project, mind: SimulatedPerson, manner: Manner
    ) -> None:
        self.studies, self.mind, self.manner = studies, mind, manner
        self.rng, self.clock = random.Random(mind.name), 1.0
        self.pace = manner.seconds * self.rng.lognormvariate(0, 0.25)
        self.last = self.rng.randrange(project.file.questions) if manner.leaves else None
        self.person = studies.people.consent(project, Arrival(), mind.name)
        studies.begin(self.person, mind.preferences[0], self.clock)

    def go_on(self) -> bool:
        """Answer as far as they can. True if they now wait for the models."""
        with self.studies.db.transaction():
            while (turn := self.studies.turn(self.person)) and not turn.waiting:
                if turn.step.number - 1 == self.last:
                    return False
                self.clock += self.pace * self.rng.lognormvariate(0, 0.4)
                self.studies.answer(self.person, turn.step.number, self._say(turn.step), self.clock)
        return turn is not None

    def _say(self, step: Step) -> Answer:
        if self.rng.random() < (
            self.manner.misreads if step.phase == "check" else self.manner.slips
        ):
            return self.rng.choice(ANSWERS)
        if step.phase == "check" and step.shown:
            return step.shown
        view = self.mind.view(step.policy, step.number)
        if step.phase != "rating":
            return view
        return "yes" if view == step.shown else "maybe" if "maybe" in (view, step.shown) else "no"
