"""Private surveys on real ratings: accuracy, coverage, and choosing respondents.

The ratings are real (InstEval: ETH Zurich students on their lecturers). The noise, and the level
that each student picks, are simulated. The truth is always the raters' own true mean.
"""

import argparse
import json
import math
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from _crowd_data import fill_survey

from leeway.common.database import Database
from leeway.crowd.survey.choosing import Costs, History, choose, learn_history
from leeway.crowd.survey.estimates import Group, precision_weighted, unbiased
from leeway.crowd.survey.mechanisms import best_for_mean, best_for_shares, gaussian, no_noise
from leeway.crowd.survey.panel import choose_respondents
from leeway.crowd.survey.store import Surveys

RATINGS = Path(__file__).resolve().parents[2] / "shared/data/ratings/insteval.csv.xz"
SCALE = np.arange(1.0, 6)[:, None]
EPSILONS = (0.5, 1, 2, 4)
LEVELS = np.array([1.0, 2, 4])  # ε of the default levels that add noise
PAY = np.array([0.2, 0.3, 0.4])
ALPHAS = (0, 0.02, 0.05, 0.1, 0.5, 1)
LIFETIME_EPSILON = 20.0
rng = np.random.default_rng(0)


def show(title, rows):
    print(f"\n{title}\n\n| {' | '.join(rows[0])} |\n|{'---|' * len(rows[0])}")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row.values())
        print(f"| {' | '.join(cells)} |")


def rms(errors):
    return math.sqrt(np.mean(np.square(errors)))


def trial(classes, mechanisms, repeats, level_of=np.zeros_like, estimator=unbiased):
    """Survey every class: the estimates' errors, and the share of intervals that hold the truth."""
    errors, covered = [], []
    for answers in classes * repeats:
        levels = level_of(answers)
        groups = [
            Group(mechanisms[level], mechanisms[level].draw(answers[levels == level], rng))
            for level in np.unique(levels)
        ]
        estimate = estimator(groups)
        errors.append(estimate.value - mechanisms[0].values[answers].mean(0))
        covered.append(abs(errors[-1]) <= estimate.margin)
    return np.array(errors), float(np.mean(covered))


def accuracy(classes, repeats):
    rows = []
    for epsilon in EPSILONS:
        ours, covered = trial(classes, [best_for_mean(SCALE, epsilon)], repeats)
        theirs, covered_theirs = trial(classes, [gaussian(SCALE, epsilon, 0.01)], repeats)
        liked = [(answers >= 3).astype(int) for answers in classes]
        yes_no = best_for_mean(np.array([[0.0], [1]]), epsilon)
        rows.append(
            {
                "ε": f"{epsilon:g}",
                "RMSE": rms(ours),
                "Gaussian RMSE": rms(theirs),
                "error ratio": rms(ours) / rms(theirs),
                "coverage": covered,
                "Gaussian coverage": covered_theirs,
                "yes/no coverage": trial(liked, [yes_no], 1)[1],
                "choice coverage": trial(classes, [best_for_shares(np.eye(5), epsilon)], 1)[1],
            }
        )
    show(f"A lecturer's mean rating ({len(classes)} lecturers, {repeats} runs each)", rows)
    ratio = math.prod(row["error ratio"] for row in rows) ** (1 / len(rows))
    return ratio, float(np.mean([row["coverage"] for row in rows]))


def mixed_levels(classes, repeats):
    mechanisms = [*(best_for_mean(SCALE, epsilon) for epsilon in LEVELS), no_noise(SCALE)]
    habits = {
        "at random": lambda answers: rng.integers(4, size=len(answers)),
        "critics hide more": lambda answers: rng.binomial(3, 0.1 + 0.2 * answers),
    }
    rows = []
    for habit, level_of in habits.items():
        for estimator in (unbiased, precision_weighted):
            errors, covered = trial(classes, mechanisms, repeats, level_of, estimator)
            figures = {"bias": errors.mean(), "RMSE": rms(errors), "coverage": covered}
            rows.append({"levels chosen": habit, "estimate": estimator.__name__, **figures})
    show("When people choose their own level", rows)


class Panel:
    """Students with a level each. Histories come from noised ratings of other lecturers."""

    def __init__(self, ratings, surveys):
        self.levels = rng.integers(len(LEVELS), size=ratings.student.max() + 1)
        mechanisms = [best_for_mean(SCALE, epsilon) for epsilon in LEVELS]
        self.noise = np.array([m.variances.mean() for m in mechanisms])[self.levels] / 16
        answers = ratings.rating.to_numpy() - 1
        scores = [m.scores[m.draw(answers, rng), 0] for m in mechanisms]
        ratings = ratings.assign(score=np.choose(self.levels[ratings.student], scores))
        largest = rng.permutation(ratings.lecturer.value_counts().index[:surveys])
        self.surveys = [ratings[ratings.lecturer == lecturer] for lecturer in largest]
        past = ratings[~ratings.lecturer.isin(largest)]
        errors = (past.score - past.groupby("lecturer").score.transform("mean")).to_numpy() / 4
        people = past.student.to_numpy()
        self.history = learn_history(people, errors, self.noise[people], self.levels)

    def ask(self, survey, method, left, share, by_money):
        """One survey's error. `left` is each student's remaining ε, and is charged."""
        people = survey.student.to_numpy()
        history = History(self.history.bias[people], (self.history.variance + self.noise)[people])
        epsilon, pay = LEVELS[self.levels[people]], PAY[self.levels[people]]
        costs = Costs(pay, epsilon / left[people].clip(1e-9))
        money = pay.sum() * (share if by_money else 1)
        most = len(people) if by_money else round(share * len(people))
        if isinstance(method, str):
            order = rng.permutation(np.flatnonzero(costs.depletion <= 1))
            if method == "best predictors":  # the same gain, whatever anyone costs
                order = choose(history, Costs(np.ones(len(pay)), costs.depletion), len(pay), 0)
            chosen = order[pay[order].cumsum() <= money + 1e-9][:most]
        else:
            chosen = choose(history, costs, money, method, most)
        left[people[chosen]] -= epsilon[chosen]
        return survey.score.to_numpy()[chosen].mean() - survey.rating.mean()


def label(method):
    return method if isinstance(method, str) else f"α = {method}"


def share_asked(panels):
    rows = []
    for share in (0.1, 0.2, 0.37, 0.6, 0.8, 1):
        rows.append({"share asked": f"{share:.0%}"})
        for method in ("random", "best predictors", 0, 0.02, 1):
            errors = [
                panel.ask(
                    survey, method, np.full(len(panel.levels), LIFETIME_EPSILON), share, False
                )
                for panel in panels
                for survey in panel.surveys[:50]
            ]
            rows[-1][label(method)] = rms(errors)
    show("RMSE against the share of a lecturer's raters who are asked", rows)


def successive(panels):
    rows = []
    for method in ("random", "best predictors", *ALPHAS):
        errors, spent = [], []
        for panel in panels:
            left = np.full(len(panel.levels), LIFETIME_EPSILON)
            raters = pd.concat(panel.surveys).student.unique()
            for survey in panel.surveys:
                errors.append(panel.ask(survey, method, left, 0.3, True))
                spent.append(np.mean((left < LEVELS[panel.levels])[raters]))
        thirds = np.reshape(errors, (len(panels), 3, -1))
        spent = np.reshape(spent, (len(panels), -1)).mean(0)
        rows.append(
            {
                "method": label(method),
                "RMSE, first third": rms(thirds[:, 0]),
                "second": rms(thirds[:, 1]),
                "last": rms(thirds[:, 2]),
                "surveys until 5% are spent": int((spent < 0.05).sum()),
                "spent at the end": f"{spent[-1]:.0%}",
            }
        )
    show(f"{len(spent)} successive surveys, each with money for 30% of its raters", rows)


def choosing_seconds(size=100_000):
    """All that `leeway survey choose` computes, from a database of one survey's responses."""
    with TemporaryDirectory() as folder, closing(Database(Path(folder, "panel.db"))) as db:
        fill_survey(db, size)
        project = (surveys := Surveys(db)).named("next")
        start, cpu = time.perf_counter(), time.process_time()
        assert len(choose_respondents(surveys, project, most=1000).rows) == 1000
        return time.perf_counter() - start, time.process_time() - cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--ratings", type=Path, default=RATINGS)
    options = parser.parse_args()
    ratings = pd.read_csv(options.ratings)
    classes = [rated.to_numpy() - 1 for _, rated in ratings.groupby("lecturer").rating]
    repeats = 3 if options.quick else 20
    ratio, coverage = accuracy(classes, repeats)
    mixed_levels(classes, 1 if options.quick else 10)
    panels = [Panel(ratings, 150) for _ in range(2 if options.quick else 20)]
    share_asked(panels)
    successive(panels)
    seconds, cpu = choosing_seconds()
    print(f"\nChoosing 1,000 of 100,000 respondents took {seconds:.2f} s ({cpu:.2f} s of CPU).\n")
    figures = {
        "times_gaussian": 1 / ratio,
        "error_ratio": ratio,
        "coverage": coverage,
        "choose_seconds": seconds,
    }
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
