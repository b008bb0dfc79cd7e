"""Plans a sweep's trials, runs them in parallel, and gathers their figures."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from statistics import median

import numpy as np

from ...common.errors import LeewayError
from ...common.progress import Progress, quietly
from ..crowd import Crowd
from ..detectors import SUBJECTS
from ..readings import DAY, Floats, Readings
from ..transforms import Mask, Transform
from .checkpoint import Checkpoint
from .cluster import on_cluster
from .results import Results, combine
from .trials import Figures, Probe, Task, Trial

PROBED_SCALES = 9  # The detectors run at this many scales of a noise. The rest are interpolated.
MAX_RUNS = 2_000_000


@dataclass(frozen=True)
class SettingGroup:
    """Settings that share their trials."""

    places: list[int]  # among the sweep's settings
    trials: list[Trial]  # one for each repeat, or one for all if nothing is random
    probes: dict[float, Probe]  # by scale


def crowd_to_sweep(homes: Sequence[Readings]) -> Crowd:
    """The homes on a common step, which is at least a minute and at most a day."""
    if median(home.step for home in homes) > 1.5 * DAY:
        raise LeewayError("a sweep needs at least one reading a day")
    return Crowd.of(homes, finest=60)


def sweep(
    crowd: Crowd,
    settings: Sequence[Transform],
    *,
    repeats: int = 5,
    seed: int = 0,
    privacy_weights: Sequence[float] = (1, 1, 1),
    utility_weights: Sequence[float] = (1, 1, 1),
    detectors: bool = True,
    jobs: int = -1,
    scheduler: str | None = None,
    checkpoint: Path | None = None,
    progress: Progress = quietly,
) -> Results:
    """Measure every setting. Its noise is seeded: only figures come out, never readings.

    The weights are those of the errors' mean, spread and entropy, in q and in u.
    `jobs` is the number of local processes, unless `scheduler` gives a Dask scheduler's address.
    Finished trials are kept in the folder `checkpoint`, and not run again.
    """
    if not settings or repeats < 1 or not crowd.size:
        raise LeewayError("a sweep needs readings, at least one setting and at least one repeat")
    if len(settings) * repeats > MAX_RUNS:
        raise LeewayError(f"settings × repeats is more than the limit of {MAX_RUNS:,}")
    for weights in (privacy_weights, utility_weights):
        if len(weights) != 3 or not (min(weights) >= 0 and 0 < sum(weights) < np.inf):
            raise LeewayError("give three weights, none negative and not all zero")
    settings = [setting.settled(crowd.unit) for setting in settings]
    groups = list(_plan(settings, repeats, seed, detectors))
    trials = (trial for group in groups for trial in group.trials)
    # Every setting's first repeat runs before any second one, so that a bad setting fails early.
    tasks: list[Task] = [*sorted(trials, key=lambda trial: trial.seed)]
    tasks += [probe for group in groups for probe in group.probes.values()]
    with on_cluster(scheduler, crowd) if scheduler else nullcontext():
        done = _run(crowd, tasks, -1 if scheduler else jobs, checkpoint, progress)

    runs: dict[str, Floats] = defaultdict(lambda: np.full((repeats, len(settings)), np.nan))
    clock = {}
    for group in groups:
        for repeat, trial in zip(range(repeats), cycle(group.trials)):
            for name, values in done[trial].items():
                runs[name][repeat, group.places] = values
        wanted, probed = np.log(group.trials[0].scales), np.log(list(group.probes))
        for what in SUBJECTS if detectors else ():
            scores, clocks = np.transpose([done[probe][what] for probe in group.probes.values()])
            runs[what][:, group.places] = np.interp(wanted, probed, scores)
            clock[what] = clocks[0]
    return combine(settings, runs, privacy_weights, utility_weights, clock)


def _plan(
    settings: Sequence[Transform], repeats: int, seed: int, detectors: bool
) -> Iterator[SettingGroup]:
    """Masks with the same shape of noise form one group. Any other setting is a group alone."""
    groups = defaultdict(list)
    for place, setting in enumerate(settings):
        groups[setting.noise if isinstance(setting, Mask) else setting].append(place)
    for places in groups.values():
        base = settings[places[0]]
        scales, probed = (1.0,), {1.0: base}
        if isinstance(base, Mask):
            scales = tuple(vars(settings[place])["scale"] for place in places)
            some_scales = sorted(set(scales))
            if len(some_scales) > PROBED_SCALES:
                some_scales = np.geomspace(some_scales[0], some_scales[-1], PROBED_SCALES).tolist()
            probed = {scale: replace(base, scale=scale) for scale in some_scales}
            base = replace(base, scale=1)
        yield SettingGroup(
            places,
            [Trial(base, (seed, each), scales) for each in range(repeats if base.random else 1)],
            {scale: Probe(each, seed) for scale, each in probed.items() if detectors},
        )


def _run(
    crowd: Crowd, tasks: Sequence[Task], jobs: int, checkpoint: Path | None, progress: Progress
) -> dict[Task, Figures]:
    from joblib import Parallel, delayed

    saved = Checkpoint(checkpoint, crowd) if checkpoint else None
    done = saved.load(tasks) if saved else {}
    left = [task for task in tasks if task not in done]
    parallel = Parallel(jobs, batch_size=1, return_as="generator")
    results = parallel(delayed(task.__call__)(crowd) for task in left)
    title = "Resuming the sweep" if done else "Sweeping"
    try:
        for figures, task in zip(progress(results, len(left), title), left, strict=True):
            done[task] = figures
            if saved:
                saved.save(task, figures)
    except BaseException:
        with warnings.catch_warnings():
            # After Ctrl-C, joblib would advise the user about the tasks that it cancelled.
            warnings.filterwarnings("ignore", r"\d+ tasks ", module="joblib")
            results.close()
        raise
    return done
