"""A folder that keeps each finished task's figures, so that an interrupted sweep can carry on."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np

from ...common.files import make_folder, writing
from ..crowd import Crowd
from .trials import Figures, Task


class Checkpoint:
    """Each task has a file, named after a hash of all that its result depends on.

    The hash takes in the task's repr, so renaming a field makes stored checkpoints useless.
    """

    def __init__(self, folder: Path, crowd: Crowd) -> None:
        make_folder(folder)
        self._folder = folder
        data = hashlib.sha256(repr((crowd.values.shape, crowd.first_day, crowd.kind)).encode())
        for array in (crowd.values, crowd.occupancy):
            if array is not None:
                data.update(np.ascontiguousarray(array).data)
        self._crowd_digest = data.digest()

    def load(self, tasks: Sequence[Task]) -> dict[Task, Figures]:
        """The figures of the tasks that have finished. A damaged file counts as missing."""
        done = {}
        for task in tasks:
            with suppress(OSError, ValueError):
                done[task] = json.loads(self._file(task).read_bytes())
        return done

    def save(self, task: Task, figures: Figures) -> None:
        with writing(self._file(task)) as stream:
            stream.write(json.dumps(figures))

    def _file(self, task: Task) -> Path:
        name = hashlib.sha256(self._crowd_digest + repr(task).encode()).hexdigest()
        return self._folder / f"{name[:32]}.trial"


def discard(checkpoint: Path) -> None:
    """Remove a checkpoint's trials, and its folder if they were all that it held."""
    with suppress(OSError):
        for file in checkpoint.glob("*.trial"):
            file.unlink()
        checkpoint.rmdir()
