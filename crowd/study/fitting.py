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

from ..participants import Participant
from .predicting import predict
from .run import Prediction
from .store import Studies

MAX_WORKERS = 4
IDLE_SECONDS = 600  # After this long without work, a worker ends and gives its memory back.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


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
