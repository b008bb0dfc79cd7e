"""The error for a file that no reader recognises: what it seems to be, and what can be read."""

import re

from ...common.errors import LeewayError, quoted
from ...common.grid import SEPARATORS
from ...common.words import first_few, listing
from .base import Source, UnknownFormatError, as_list, as_object, binary_kind

READABLE = (
    "Leeway reads a privacy policy (web page, text or PDF), an App Store or Google Play page, a "
    "TCF vendor list, an Apple privacy manifest, a Play data safety export, a DPV record, a Fides "
    "manifest, and CSV, JSON or YAML with the fields purpose and data"
)
SHOWN = 3  # of a file's keys or columns


def not_a_policy_file(source: Source) -> LeewayError:
    return UnknownFormatError(
        f"not a policy file: it seems to be {seems_to_be(source)}. {READABLE}"
    )


def seems_to_be(source: Source) -> str:
    if not source.text:
        return binary_kind(source.content) or "binary data"
    start = source.text[:10_000].lstrip()
    if source.is_json:
        keys = list(as_object(next(iter(as_list(source.documents[0])), None)))
        return f"JSON with {_some('key', keys)}" if keys else "JSON without fields"
    if source.is_web_page:
        return "a web page"
    if root := re.match(r"(?:<[?!][^>]*+>\s*+)*+<([\w:.-]+)", start):
        return f"XML with the root element {quoted(root[1])}"
    if re.fullmatch(r"https?://\S+\s*", start):
        return "a web address, which Leeway does not fetch"
    lines = [line for line in start.splitlines() if line.strip()][:SHOWN]
    for separator in SEPARATORS:
        if len(lines) > 1 and all(separator in line for line in lines):
            columns = [name.strip('" ') for name in lines[0].split(separator)]
            return f"a table with {_some('column', columns)}"
    keys = re.findall(r"(?m)^([\w-]+):(?: |$)", start)
    return f"YAML with {_some('key', keys)}" if len(keys) > 1 else "ordinary text"


def _some(noun: str, names: list[str]) -> str:
    shown = first_few([quoted(name) for name in names[: SHOWN + 1]], SHOWN)
    plural = "s" if len(names) > 1 else ""
    return f"the {noun}{plural} {listing(shown)}"
