"""Scores `read_statements` on OPP-115 and on held-out model-labelled sentences, and times it."""

import argparse
import json
import lzma
import statistics
import subprocess
import sys
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, combinations

from _prose_labels import PROSE, Example, examples_for_testing, labelled_examples, source_text

from leeway import Statement, Vocabulary, read_statements
from leeway.policies.prose.features import RETENTION, THIRD_PARTY, branch, labels

OPP_LABELS = {
    *("contact", "financial", "health", "location", "demographics", "identifiers", "activity"),
    *("technical", "advertising", "analytics", "personalisation", "legal_compliance", THIRD_PARTY),
}
GRAVE = ("data_sale", "precise_location", "health", "biometrics")
APPS = {  # the held-out services that are mainly used through an app
    *("bankid.md", "bitwarden.md", "couchsurfing.md", "deliveroo.md", "line.md"),
    *("lingualeo.md", "qobuz.md", "signal.md", "viber.md", "zoom.md"),
}
VOCABULARY = Vocabulary.built_in()


@dataclass
class Counts:
    right: int = 0
    found: int = 0
    true: int = 0

    def add(self, found: Set[object], true: Set[object]) -> None:
        self.right += len(found & true)
        self.found += len(found)
        self.true += len(true)

    def __str__(self) -> str:
        precision, recall = self.right / max(self.found, 1), self.right / max(self.true, 1)
        f1 = 2 * self.right / max(self.found + self.true, 1)
        return f"{100 * precision:.1f} | {100 * recall:.1f} | {100 * f1:.1f}"


def stated_labels(statements: Iterable[Statement], denied: bool = False) -> set[str]:
    found: set[str] = set()
    for statement in statements:
        if statement.denied == denied:
            found |= statement.purposes | statement.data
            if statement.third_party:
                found.add(THIRD_PARTY)
    return found


def opp_labels(found: Iterable[str]) -> set[str]:
    return {"analytics" if top == "research" else top for top in map(branch, found)} & OPP_LABELS


def finest(found: Set[str]) -> set[str]:
    """The terms, without those that have a narrower one beside them."""
    terms = found - {THIRD_PARTY, RETENTION}
    return terms - {branch(term) for term in terms if branch(term) != term}


def add_against_pair(counts: Counts, found: Set[str], one: Set[str], other: Set[str]) -> None:
    """Only the labels on which two readers agree count."""
    counts.add(found - (one ^ other), one & other)


def score_opp() -> None:
    with lzma.open(PROSE / "opp115.json.xz") as file:
        policies = json.load(file)
    counts: dict[tuple[str, str], Counts] = defaultdict(Counts)
    for policy in policies:
        texts = [passage["text"] for passage in policy["passages"]]
        ends = list(accumulate(len(text) + 2 for text in texts))
        ours: list[set[str]] = [set() for _ in texts]
        for statement in read_statements("\n\n".join(texts)):
            ours[bisect_right(ends, statement.start)] |= opp_labels(stated_labels([statement]))
        theirs = [list(map(set, passage["labels"])) for passage in policy["passages"]]
        joined = [set().union(*reader) for reader in zip(*theirs, strict=True)]
        units = [("passage", *pair) for pair in zip(ours, theirs, strict=True)]
        for unit, found, readers in [*units, ("policy", set().union(*ours), joined)]:
            for one, other in combinations(range(3), 2):
                pair, third = (readers[one], readers[other]), readers[3 - one - other]
                add_against_pair(counts[unit, "Leeway"], found, *pair)
                add_against_pair(counts[unit, "a law student"], third, *pair)
    print(f"\n| OPP-115, {len(policies)} policies | Precision | Recall | F1 |\n|---|---|---|---|")
    for (unit, reader), scores in counts.items():
        print(f"| By {unit}: {reader} | {scores} |")


@cache
def statements_by_start(source: str) -> dict[int, list[Statement]]:
    by_start = defaultdict(list)
    for statement in read_statements(source_text(source)):
        by_start[statement.start].append(statement)
    return by_start


def statements_of(example: Example) -> list[Statement]:
    return statements_by_start(example.source).get(example.parsed.sentence.start, [])


def score_terms(examples: list[Example]) -> None:
    at_random = [example for example in examples if example.sample == "random"]
    views: dict[str, Callable[[Set[str]], Set[str]]] = {
        "Finest terms": finest,
        "Finest purposes": lambda found: {t for t in finest(found) if labels()[t] == "purpose"},
        "Finest data": lambda found: {t for t in finest(found) if labels()[t] == "data"},
        "Branches": lambda found: set(map(branch, finest(found))),
        "Third parties": lambda found: found & {THIRD_PARTY},
    }
    print("\n| Held-out sentences | Precision | Recall | F1 | True labels |\n|---|---|---|---|---|")
    for name, view in views.items():
        counts = Counts()
        for example in at_random:
            counts.add(view(stated_labels(statements_of(example))), view(example.stated))
        print(f"| {name}, in {len(at_random)} drawn at random | {counts} | {counts.true} |")
    counts = Counts()
    of_apps = [example for example in at_random if example.source in APPS]
    for example in of_apps:
        counts.add(finest(stated_labels(statements_of(example))), finest(example.stated))
    print(f"| Finest terms, in the {len(of_apps)} of those from apps | {counts} | {counts.true} |")
    counts = Counts()
    for example in examples:
        found = {s.retention_days for s in statements_of(example) if not s.denied}
        counts.add(found - {None}, {example.retention_days} - {None})
    print(f"| Retention, to the day, in all {len(examples)} | {counts} | {counts.true} |")


def score_denials(examples: list[Example]) -> None:
    denials = [example for example in examples if example.denied]
    practices = [example for example in examples if example.stated]
    taken = sum(bool(e.denied & stated_labels(statements_of(e))) for e in denials)
    lost = 0
    for example in practices:
        statements = statements_of(example)
        only_denied = stated_labels(statements, denied=True) - stated_labels(statements)
        lost += bool(example.stated & only_denied)
    print("\n| Test sentences | Wrong | Of | Share |\n|---|---|---|---|")
    for name, wrong, total in [
        ("Denials taken for practices", taken, len(denials)),
        ("Practices taken for denials", lost, len(practices)),
    ]:
        print(f"| {name} | {wrong} | {total} | {wrong / total:.1%} |")


def score_grave_terms(title: str, examples: list[Example]) -> None:
    """Every sentence that a broad word search ties to these terms is labelled."""
    true: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        true[example.source] |= example.stated
    print(f"\n| {title} | State it | Missed | Do not | Wrongly found |\n|---|---|---|---|---|")
    for term in GRAVE:
        tree = VOCABULARY.purposes if term in VOCABULARY.purposes else VOCABULARY.data
        terms = set(tree.below(term))
        stating = {source for source in true if true[source] & terms}
        found = {
            source
            for source in true
            if any(stated_labels(own) & terms for own in statements_by_start(source).values())
        }
        missed, silent = len(stating - found), len(true) - len(stating)
        print(f"| {term} | {len(stating)} | {missed} | {silent} | {len(found - stating)} |")


def time_reading(quick: bool) -> None:
    sources = sorted({example.source for example in labelled_examples("random")})
    words = " ".join(map(source_text, sources)).split(" ")
    print("\n| Words | CPU seconds, median |\n|---|---|")
    for count, repeats in [(5_000, 5 if quick else 20), (50_000, 1 if quick else 3), (150_000, 1)]:
        times = []
        for repeat in range(repeats):
            text = " ".join(words[repeat * count : (repeat + 1) * count])
            start = time.process_time()
            read_statements(text)
            times.append(time.process_time() - start)
        print(f"| {count:,} | {statistics.median(times):.3f} |")
    first_call = (
        "import sys, time, leeway; text = sys.stdin.read(); start = time.process_time();"
        "leeway.read_statements(text); print(time.process_time() - start)"
    )
    text = " ".join(words[:5_000])
    seconds = subprocess.check_output([sys.executable, "-c", first_call], input=text.encode())
    print(f"| 5,000 in a new process, which loads the model | {float(seconds):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="repeat the timings less often")
    quick = parser.parse_args().quick
    if not PROSE.is_dir():
        sys.exit("The policies in ../shared/data/prose are absent.")
    time_reading(quick)
    score_opp()
    examples = labelled_examples("random", "screened")
    score_terms(examples)
    tests, lost = examples_for_testing()
    print(f"\nOf the test sentences, {len(tests)} were found in their texts and {lost} were not.")
    score_denials(tests)
    # The test labels hold only a few denials from the policies of the other held-out sample.
    sampled = {example.source for example in examples}
    score_grave_terms("Test policies", [test for test in tests if test.source not in sampled])
    score_grave_terms("Sampled policies", examples)


if __name__ == "__main__":
    main()
