"""Scores the tolerance model on real and simulated people, and times it against the forest."""

import argparse
import json
import random
import resource
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

from _learner_people import follow
from _mapped_studies import in_built_in_terms
from _strangers import stranger
from build_population import fitted, simulated_answers
from joblib import Parallel, delayed

from leeway import Assistant, read_policies
from leeway.assistant.evaluation.run import evaluate
from leeway.assistant.evaluation.trials import recorded_trials, simulated_trials
from leeway.datasets.people import simulated_people
from leeway.datasets.published import read_dataset
from leeway.datasets.requests import synthetic_requests
from leeway.datasets.rule_followers import rule_followers
from leeway.models import make_model

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
VENDORS = DATA / "policies" / "tcf" / "vendor-list-v3-106.json"
SLOW = ("spa", "mapped")
ALL = 1000  # answers: more than anyone has


def scores(label, result):
    return {
        f"{label}: accuracy": (
            f"{result.pooled_accuracy:.1%} ± {result.accuracy[2] - result.accuracy.mean:.1%}"
        ),
        f"{label}: settled, wrong accepts, wrong rejects": ", ".join(
            f"{share or 0:.1%}"
            for share in (result.settled, result.wrong_accepts, result.wrong_rejects)
        ),
    }


def without_population(trials):
    return [replace(trial, population=None) for trial in trials]


def agent(quick, jobs):
    dataset = read_dataset(DATA / "decisions" / "agent_permissions.csv.xz")
    trials = recorded_trials(dataset, dataset.people[::10] if quick else None, jobs=jobs)
    few, many = evaluate(trials, ["tolerance"], [10, ALL], chosen=False, jobs=jobs)
    (alone,) = evaluate(without_population(trials), ["tolerance"], [ALL], chosen=False, jobs=jobs)
    return {
        **scores("agent_permissions, 10 random", few),
        **scores("agent_permissions, all", many),
        **scores("agent_permissions, all, no population", alone),
    }


def spa(quick, jobs):
    """Scores every fifth person, from a population of all the others."""
    dataset = read_dataset(DATA / "decisions" / "spa_norms.csv.xz")
    trials = recorded_trials(dataset, dataset.people[:: 100 if quick else 5], 2, jobs)
    (many,) = evaluate(trials, ["tolerance"], [50], chosen=False, jobs=jobs)
    (alone,) = evaluate(without_population(trials), ["tolerance"], [50], chosen=False, jobs=jobs)
    return scores("spa_norms, 50 random", many) | scores("spa_norms, no population", alone)


def mapped(quick, jobs):
    """Whether the real people of one study make a better built-in population for the other's."""
    spa = in_built_in_terms(read_dataset(DATA / "decisions" / "spa_norms.csv.xz"))
    populations = {"built in": None, "simulated people alone": fitted(simulated_answers())}
    # With fewer than ten people in it, a data set gets no population of its own.
    scored = spa.people[:: 100 if quick else 10]
    trials = [
        trial for one in scored for trial in recorded_trials(replace(spa, people=[one]), folds=1)
    ]
    rows = {}
    for name, population in populations.items():
        own = [replace(trial, population=population) for trial in trials]
        for result in evaluate(own, ["tolerance"], [10, 50], chosen=False, jobs=jobs):
            rows |= scores(f"spa_norms mapped, {name}, {result.answers} random", result)
    return rows


def simulated(quick, jobs, chart=None):
    trials = simulated_trials(simulated_people(5 if quick else 20, "benchmark"))
    ours = evaluate(trials, ["tolerance"], [1, 5, 10, 20, 30, 50], jobs=jobs)
    forest = evaluate(trials, ["rf"], [10, 50] if chart else [50], jobs=jobs)
    if chart:
        draw_curves({"Leeway": ours, "Random forest": forest}, chart)
    rows = {"simulated, forest with 50: accuracy": f"{forest[-1].accuracy.mean:.1%}"}
    for result in (ours[2], ours[-1]):
        label = f"simulated, {result.answers} chosen"
        ratio = (1 - result.accuracy.mean) / (1 - forest[-1].accuracy.mean)
        rows |= scores(label, result) | {f"{label}: share of the forest's error": f"{ratio:.2f}"}
    kinds = ", ".join(f"{kind} {share:.0%}" for kind, share in ours[-1].by_kind.items())
    return rows | {"simulated, 50 chosen: by kind": kinds}


def draw_curves(curves, path):
    from matplotlib.figure import Figure

    axes = Figure(figsize=(6, 3.4), layout="constrained").subplots()
    for (name, results), colour in zip(curves.items(), ("#1f6f5c", "#777777"), strict=True):
        sizes = [result.answers for result in results]
        middle, low, high = ([100 * r.accuracy[part] for r in results] for part in range(3))
        axes.plot(sizes, middle, "o-", color=colour)
        axes.fill_between(sizes, low, high, color=colour, alpha=0.15, linewidth=0)
        axes.annotate(name, (50, high[-1] + 1), color=colour, ha="right")
    axes.set(xlabel="Answers", ylabel="Right on new requests, %", ylim=(40, 90))
    axes.set_title("Simulated people, with 95% intervals", loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    axes.figure.savefig(path, dpi=130)


def strangers(quick, jobs):
    rows = {}
    for chosen, people in ((False, 6 if quick else 120), (True, 2 if quick else 60)):
        tally = sum(Parallel(jobs)(delayed(stranger)(n, chosen) for n in range(people)), Counter())
        for size in (10, 50):
            accepts, rejects = (
                sum(tally[size, verdict, answer] for answer in ("yes", "maybe", "no"))
                for verdict in ("accept", "reject")
            )
            label = f"{people} strangers, {size} {'chosen' if chosen else 'random'}"
            rows[f"{label}: settled, wrong accepts, wrong rejects"] = (
                f"{(accepts + rejects) / (200 * people):.1%}, "
                f"{tally[size, 'accept', 'no'] / max(accepts, 1):.1%}, "
                f"{tally[size, 'reject', 'yes'] / max(rejects, 1):.1%}"
            )
    return rows


def rules(quick, jobs):
    """The settings were chosen on rule-followers with other seeds."""
    policies, people = read_policies(VENDORS), rule_followers(2 if quick else 40, "held out")
    found = Parallel(jobs)(delayed(follow)(person, policies) for person in people)
    rows = {}
    for stage in ("list", "varied", "inbox"):
        total = sum((one[stage] for one in found), Counter())
        accepts, rejects = (
            sum(total[verdict, answer] for answer in ("yes", "maybe", "no"))
            for verdict in ("accept", "reject")
        )
        rows[f"{len(people)} rule-followers, {stage}: needless asks, wrong accepts and rejects"] = (
            f"{(total['ask', 'yes'] + total['ask', 'no']) / total.total():.1%}, "
            f"{total['accept', 'no'] / max(accepts, 1):.1%}, "
            f"{total['reject', 'yes'] / max(rejects, 1):.1%}"
        )
    levels = sum((one["levels"] for one in found), Counter())
    return rows | {"their levels, for three requests each": str(dict(levels))}


def seconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def speed(quick, jobs):
    """In CPU time. The forest is timed bare, on rows that are ready. We go through `Assistant`."""
    from sklearn.ensemble import RandomForestClassifier

    (person,), rng = simulated_people(1, "speed"), random.Random(0)
    requests = synthetic_requests(10_000, "speed", preferences=person.preferences)
    answers = [(policy, person.answer(policy)) for policy in requests[:50]]
    rows, forest = [[rng.random() for _ in range(4)] for _ in answers], RandomForestClassifier(500)

    def learn():
        me = Assistant(person.preferences)
        for policy, answer in answers:
            me.learn(policy, answer)
        me.decide(requests[-1])  # learning is put off until it is needed
        return me

    me, labels = learn(), [answer for _, answer in answers]
    ours = median(seconds(learn) for _ in range(15))
    theirs = median(seconds(forest.fit, rows, labels) for _ in range(3))
    our_one = seconds(lambda: [me.decide(policy) for policy in requests[50:550]]) / 500
    their_one = median(seconds(forest.predict_proba, [row]) for row in rows[:15])
    model, vendors = (
        make_model("tolerance", person.preferences, me.vocabulary),
        read_policies(VENDORS),
    )
    model.fit(answers)
    on_list = median(seconds(model.chances, vendors) for _ in range(5))
    many = [
        replace(rng.choice(requests), retention_days=rng.uniform(0, 999))
        for _ in range(50_000 if quick else 1_000_000)
    ]
    fresh = synthetic_requests(
        10_000 if quick else 100_000, "fresh", preferences=person.preferences
    )
    fresh_rate = len(fresh) / seconds(learn().decide_many, fresh)
    return {
        "learning 50 answers": f"{ours * 1e3:.1f} ms, {theirs / ours:.0f} times the forest's speed",
        "one verdict": f"{our_one * 1e3:.2f} ms, {their_one / our_one:.0f} times the forest's",
        "chances for vendor list 106": f"{on_list * 1e3:.0f} ms",
        f"deciding {len(many):,}": f"{len(many) / seconds(me.decide_many, many):,.0f} a second",
        f"deciding {len(fresh):,} fresh ones": f"{fresh_rate:,.0f} a second",
        "peak memory": f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB",
    }


def main():
    parts = {
        part.__name__: part for part in (speed, agent, spa, simulated, strangers, rules, mapped)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--quick", action="store_true", help="few people, and nothing on spa_norms")
    parser.add_argument("--jobs", type=int, default=-1)
    parser.add_argument("--chart", help="where to draw the simulated people's learning curve")
    options, rows = parser.parse_args(), {}
    print("| Measure | Result |\n|---|---|")
    for name in options.only or [name for name in parts if name not in SLOW or not options.quick]:
        extra = [options.chart] if name == "simulated" else []
        for measure, result in parts[name](options.quick, options.jobs, *extra).items():
            print(f"| {measure} | {result} |", flush=True)
            rows[measure] = result
    print(json.dumps(rows))


if __name__ == "__main__":
    main()
