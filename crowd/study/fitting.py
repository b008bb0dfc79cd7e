"""Fits each participant's models in other processes, at low priority.

Nothing about the queue is stored. Whoever has answered but has no decisions yet asks again
with their next page, so a restart or a lost worker costs only the time to fit once more.
"""

import logging
import os
import threading
import time
from concurrent.futures import BrokenExecutor, Future
from functools import cache, partial
from typing import Any

from ...models import make_model
from ...policies import ANSWERS
from ..participants import Participant
from ..projects import Project
from .file import StudyFile
from .protocol import Step
from .store import Prediction, Run, Studies

TREES = 100  # 500 decide hardly better, and keep a participant waiting five times as long
MAX_WORKERS = 4
IDLE_SECONDS = 600  # then a worker gives its memory back
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def predict(project: Project[StudyFile], run: Run) -> list[Prediction]:
    """Each model's likeliest answer to every request, from the learning answers alone."""
    file, lessons = project.file, run.lessons("learning")
    learned = run.answered("learning")
    unseen = [step for step in run.steps if step.model in file.models]

    def decide(name: str, known: int, steps: list[Step]) -> list[Prediction]:
        model = make_model(name, [run.preference], file.terms, trees=TREES)
        model.fit(lessons[:known])
        best = model.chances([step.policy for step in steps]).argmax(axis=1)
        pairs = zip(steps, best, strict=True)
        return [Prediction(name, s.request, s.request >= known, ANSWERS[n]) for s, n in pairs]

    made = [p for name in file.models for p in decide(name, len(lessons), learned + unseen)]
    if not file.blind:  # no one answers the new requests, so hold out the last fifth as well
        known = len(lessons) * 4 // 5
        made += [p for name in file.models for p in decide(name, known, learned[known:])]
    return made


class Fitter:
    def __init__(self, studies: Studies) -> None:
        self._studies = studies
        self._lock = threading.Lock()
        self._queued: set[int] = set()

    def request(self, person: Participant) -> None:
        """Returns at once. Asking again while they are in the queue does nothing."""
        with self._lock:
            if person.id in self._queued or not (run := self._studies.run(person)):
                return
            try:
                future = _pool().submit(predict, person.project, run)
            except BrokenExecutor:
                _pool.cache_clear()
                return
            self._queued.add(person.id)
        future.add_done_callback(partial(self._keep, person))

    def _keep(self, person: Participant, future: Future[list[Prediction]]) -> None:
        try:
            self._studies.keep(person, future.result())
        except Exception:
            logging.getLogger(__name__).exception("Fitting failed, and will be tried again")
        finally:
            self._queued.discard(person.id)


@cache
def _pool() -> Any:
    from joblib import cpu_count
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        min(cpu_count(), MAX_WORKERS),
        timeout=IDLE_SECONDS,
        initializer=_start_worker,
        initargs=(os.getpid(),),
        env=ONE_THREAD,
    )


def _start_worker(server: int) -> None:
    """Give way to the server, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == server:
            time.sleep(0.5)
        os._exit(0)

    if os.name == "posix":
        os.nice(10)
        threading.Thread(target=watch, daemon=True).start()
