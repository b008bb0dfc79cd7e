"""What can still be read from transformed readings: presence, appliance use and peaks."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..crowd import Crowd
from ..measures import average
from ..readings import DAY, Flags, Floats, Readings
from ..slots import as_seen, merged
from ..transforms import Transform
from .learned import clock_features, hinge_features, load_features, ridge_predictions
from .thresholds import calibrated_detectors

FOLDS = 5
PROBED_HOMES = 8
SAMPLE = 2_800  # The detectors see this many readings, which is about four weeks of quarter hours.
FEWEST = 48  # With fewer readings, or with steps of six hours or more, a score would be chance.
FEWEST_CASES = 5  # of each outcome, such as times at home and times away
SUBJECTS = {
    "presence": "When someone is home and active",
    "appliances": "When large appliances switch on",
    "peaks": "When use peaks",
}


@dataclass(frozen=True)
class Finding:
    """Balanced accuracies, with whole days held out: 0.5 is guessing and 1 is always right."""

    what: str
    scores: dict[str, float]  # by detector; empty when the readings are too few to tell

    @property
    def clock(self) -> float:
        """What the time of day alone gives."""
        return max(0.5, self.scores.get("clock", 0.5))

    @property
    def score(self) -> float | None:
        """The strongest detector's. A stronger one may exist, so this is a lower bound."""
        return max(0.5, *self.scores.values()) if self.scores else None

    @property
    def verdict(self) -> str:
        if self.score is None:
            return "cannot be tested"
        gain = (self.score - self.clock) / max(1 - self.clock, 1e-9)
        if self.score >= 0.85 or gain >= 0.6:
            return "shows clearly"
        return "shows in part" if gain >= 0.2 else "may still show a little"

    @property
    def sentence(self) -> str:
        opening = f"{SUBJECTS.get(self.what, self.what)} {self.verdict}"
        if self.score is None:
            return f"{opening}: these readings are too few or too even. It may still show."
        return f"{opening}: {self.score:.0%} read correctly, {self.clock:.0%} from the clock alone."


def reveals(raw: Readings, shared: Readings, occupancy: Readings | None = None) -> list[Finding]:
    """What a transform leaves of one home's readings: presence, appliances and peaks.

    Without an observed `occupancy`, the truth is what the last weeks of raw readings show.
    """
    if raw.step >= DAY / 4 or len(raw) < FEWEST:
        return [Finding(what, {}) for what in SUBJECTS]
    views = [as_seen(raw, shared)]
    totals = merged(shared)
    if len(totals) < len(shared):  # a receiver may undo a shuffle by averaging
        views.append(as_seen(raw, totals))
    first = 0 if occupancy else sample_start(raw)
    grid = Crowd.of([each[first:] for each in (raw, *views)], finest=60)
    observed = grid.with_occupancy([occupancy] * len(grid)).occupancy if occupancy else None
    truths = None if observed is None else {"presence": observed[0]}
    found = [detect(grid.values[0], seen, truths) for seen in grid.values[1:]]
    return [max(same, key=lambda each: each.score or 0) for same in zip(*found, strict=True)]


def sample_start(home: Readings) -> int:
    """Where the readings begin that the detectors look at: two weeks of them at least."""
    return int(home.starts.searchsorted(home.starts[-1] - max(14 * DAY, SAMPLE * home.step)))


def probe(crowd: Crowd, transform: Transform, seed: int = 0) -> dict[str, list[float]]:
    """Each subject's score and the clock's, averaged over a few homes from across a crowd."""
    flat = crowd.values.reshape(len(crowd), -1)
    varying = np.flatnonzero(np.fmax.reduce(flat, axis=1) > np.fmin.reduce(flat, axis=1))
    picks = np.linspace(0, len(varying) - 1, min(PROBED_HOMES, len(varying))).astype(int)
    scores: dict[str, list[tuple[float, float]]] = {what: [] for what in SUBJECTS}
    for index in varying[picks].tolist():
        home = crowd.home(index)
        shared = transform.simulate(home, [seed, 0, index])
        for found in reveals(home, shared, crowd.observed(index)):
            if found.score is not None:
                scores[found.what].append((found.score, found.clock))
    return {
        what: [average(column) for column in np.reshape(pairs, (-1, 2)).T]
        for what, pairs in scores.items()
    }


def detect(raw: Floats, seen: Floats, truths: Mapping[str, Floats] | None = None) -> list[Finding]:
    """Score the detectors on one home. Arrays are days × readings, and NaN marks a gap.

    `truths` hold 1 or 0 for things really observed: "presence", or further ones such as a plug.
    """
    per_day, known = raw.shape[1], ~np.isnan(raw).ravel()
    for observed in (truths or {}).values():
        known &= ~np.isnan(observed).ravel()
    if not known.any():
        return [Finding(what, {}) for what in SUBJECTS]
    rules = calibrated_detectors(raw.ravel(), per_day)
    facts = {what: rules[what](forward_filled(raw))[known] for what in SUBJECTS}
    facts |= {what: truth.ravel()[known] > 0.5 for what, truth in (truths or {}).items()}
    values, table = forward_filled(seen), np.array(list(facts.values())).T

    guesses = {}
    _, day_numbers = np.unique(np.flatnonzero(known) // per_day, return_inverse=True)
    folds = day_numbers % FOLDS  # Whole days are held out.
    if folds.any():
        clock = clock_features(raw.size, per_day)[known]
        load = load_features(values, per_day)[known]
        guesses["clock"] = ridge_predictions(clock, table, folds)
        features = np.hstack([clock, hinge_features(load)])
        guesses["learned"] = ridge_predictions(features, table, folds)

    findings = []
    for column, (what, truth) in enumerate(facts.items()):
        if min(truth.sum(), (~truth).sum()) < FEWEST_CASES or not folds.any():
            findings.append(Finding(what, {}))
            continue
        scores = {name: balanced_accuracy(truth, each[:, column]) for name, each in guesses.items()}
        if what in rules:
            scores["threshold"] = balanced_accuracy(truth, rules[what](values)[known])
        findings.append(Finding(what, scores))
    return findings


def balanced_accuracy(truth: Flags, guess: Flags) -> float:
    return float(guess[truth].mean() + 1 - guess[~truth].mean()) / 2


def forward_filled(days: Floats) -> Floats:
    """One long row, in which the last value holds through each gap."""
    values = days.ravel()
    known = ~np.isnan(values)
    return values[known][np.maximum(np.cumsum(known) - 1, 0)]
