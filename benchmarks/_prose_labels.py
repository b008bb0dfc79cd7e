"""The model-labelled sentences, and the texts that their offsets point into."""

import csv
import json
import lzma
import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from leeway.policies.prose.features import Parsed, parse_all
from leeway.policies.prose.sentences import split_sentences

PROSE = Path(__file__).resolve().parents[2] / "shared" / "data" / "prose"
DATA = Path(__file__).with_name("data")
LABELS = DATA / "prose_labels.tsv"
MADE_UP = DATA / "prose_made_up.txt"
POLICYIE = "policyie.jsonl.xz"


@dataclass(frozen=True)
class Example:
    """A labelled sentence. Its labels are terms, `third_party` and `retention`."""

    source: str
    sample: str  # "training"; or, from the held-out policies, "random" or "screened"
    parsed: Parsed
    stated: frozenset[str]
    denied: frozenset[str]
    retention_days: float | None = None


@cache
def source_text(source: str) -> str:
    """A policy's text. PolicyIE holds tokens, which are joined into a paragraph a sentence."""
    if source != POLICYIE:
        return (PROSE / "policies" / source).read_text(encoding="utf-8")
    with lzma.open(PROSE / POLICYIE, "rt", encoding="utf-8") as lines:
        text = "\n\n".join(" ".join(json.loads(line)["tokens"]) for line in lines)
    return re.sub(r" (?=[,.;:)]|['’]s\b|n['’]t\b)|(?<=\() | (?=- \w)|(?<=\w -) ", "", text)


@cache
def parsed_source(source: str) -> list[Parsed]:
    return parse_all(split_sentences(source_text(source)))


def labelled_examples(*samples: str) -> list[Example]:
    rows_by_source = defaultdict(list)
    with LABELS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["sample"] in samples:
                rows_by_source[row["source"]].append(row)
    examples = []
    for source, rows in rows_by_source.items():
        sentences = parsed_source(source)
        starts = [parsed.sentence.start for parsed in sentences]
        for row in rows:
            middle = (int(row["start"]) + int(row["end"])) // 2
            parsed = sentences[bisect_right(starts, middle) - 1]
            days = float(row["retention_days"]) if row["retention_days"] else None
            stated, denied = frozenset(row["stated"].split()), frozenset(row["denied"].split())
            examples.append(Example(source, row["sample"], parsed, stated, denied, days))
    return examples


def made_up_examples() -> list[Example]:
    """Lines of `text => stated labels ! denied labels`. The labels are the last sentence's."""
    examples = []
    for line in MADE_UP.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("//"):
            text, _, labels = line.partition(" =>")
            stated, _, denied = labels.partition("!")
            parsed = parse_all(split_sentences(text.replace("\\n", "\n")))[-1]
            terms = frozenset(stated.split()), frozenset(denied.split())
            examples.append(Example(MADE_UP.name, "training", parsed, *terms))
    return examples
