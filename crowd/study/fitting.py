"""Fits each participant's models in other processes, at low priority.

Nothing about the queue is stored. Whoever has answered but has no decisions yet asks again
with their next page, so a restart or a lost worker costs only the time to fit once more.
"""

import logging
import os
import threading
import time
import weakref
from concurrent.futures import BrokenExecutor, Future
from functools import partial
from typing import Any

from ..participants import Participant
from .predicting import predict
from .run import Prediction
from .store import Studies

MAX_WORKERS = 4
IDLE_SECONDS = 600  # After this long without work, a worker ends and gives its memory back.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Fitter:
    """Owns the worker processes. They start with the first request, and end with this object."""

    def __init__(self, studies: Studies) -> None:
        self._studies = studies
        self._lock = threading.Lock()
        self._queued: set[int] = set()
        self._pool: Any = None

    def request(self, person: Participant) -> None:
        """Returns at once. Asking again while they are in the queue does nothing."""
        with self._lock:
            if person.id in self._queued:
                return
            run = self._studies.steps.run(person)
            if run is None:
                return
            self._pool = self._pool or self._start_pool()
            try:
                future = self._pool.submit(predict, person.project.file, run)
            except BrokenExecutor:
                self._pool = None
                return
            self._queued.add(person.id)
        future.add_done_callback(partial(self._store, person))

    def _store(self, person: Participant, future: Future[list[Prediction]]) -> None:
        try:
            self._studies.steps.store_predictions(person, future.result())
        except Exception:
            logging.getLogger(__name__).exception("Fitting failed, and will be tried again")
        finally:
            self._queued.discard(person.id)

    def _start_pool(self) -> Any:
        from joblib import cpu_count
        from joblib.externals.loky import ProcessPoolExecutor

        pool = ProcessPoolExecutor(
            min(cpu_count(), MAX_WORKERS),
            timeout=IDLE_SECONDS,
            initializer=_start_worker,
            initargs=(os.getpid(),),
            env=ONE_THREAD,
        )
        # This also runs at exit. A pool that is still open then makes loky print a traceback.
        weakref.finalize(self, pool.shutdown, wait=False)
        return pool


def _start_worker(server: int) -> None:
    """Lower this worker's priority, and make it end if the server is killed."""

    def watch() -> None:
        while os.getppid() == server:
            time.sleep(0.5)
        os._exit(0)

    if os.name == "posix":
        os.nice(10)
        threading.Thread(target=watch, daemon=True).start()
