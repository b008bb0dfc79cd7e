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
from zlib import crc32

from leeway.policies.prose.features import Parsed, parse_all
from leeway.policies.prose.files import read_document
from leeway.policies.prose.sentences import split_sentences

PROSE = Path(__file__).resolve().parents[2] / "shared" / "data" / "prose"
DATA = Path(__file__).with_name("data")
LABELS = DATA / "prose_labels.tsv"
TEST_LABELS = DATA / "prose_test_labels.tsv"
MADE_UP = DATA / "prose_made_up.txt"
POLICYIE = "policyie.jsonl.xz"


@dataclass(frozen=True)
class Example:
    """A labelled sentence. Its labels are terms, `third_party` and `retention`."""

    source: str
    sample: str  # "training"; or, from the held-out policies, "random", "screened" or "test"
    parsed: Parsed
    stated: frozenset[str]
    denied: frozenset[str]
    retention_days: float | None = None


@cache
def source_text(source: str) -> str:
    """A policy's text. PolicyIE holds tokens, which are joined into a paragraph a sentence."""
    if source.endswith(".html.xz"):
        return read_document(lzma.decompress((PROSE / "pages" / source).read_bytes())).text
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


def examples_for_testing() -> tuple[list[Example], int]:
    """The test sentences, and how many of them are no longer found in their texts.

    A checksum names each, since offsets into a page would move with any change to its extraction.
    """
    with TEST_LABELS.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    sentences = {
        (source, crc32(parsed.sentence.text.encode())): parsed
        for source in {row["source"] for row in rows}
        for parsed in reversed(parsed_source(source))  # Of equal sentences, the first counts.
    }
    examples = []
    for row in rows:
        if parsed := sentences.get((row["source"], int(row["checksum"]))):
            stated, denied = frozenset(row["stated"].split()), frozenset(row["denied"].split())
            examples.append(Example(row["source"], "test", parsed, stated, denied))
    return examples, len(rows) - len(examples)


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
