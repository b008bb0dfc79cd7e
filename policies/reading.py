"""Reading policies from a file of any known format, which is recognised from the content."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ..common.errors import LeewayError, at
from ..common.files import read_bytes
from ..common.keys import digest
from .declaration import Declaration
from .formats import FORMATS
from .formats.base import Source, UnknownFormatError, check_count
from .formats.unknown import not_a_policy_file
from .policy import Policy, within_limits

EXAMPLES = Path(__file__).parent / "data" / "examples"
MAX_NOTES = 50


def read_examples() -> list[Declaration]:
    """The made-up files that come with Leeway. Their vendor list never replaces the real one."""
    files = [read_file(path) for path in sorted(EXAMPLES.iterdir())]
    return [replace(file, facts={**file.facts, "list": "tcf/examples"}) for file in files]


def read_policies(path: str | Path, service: str | None = None) -> list[Policy]:
    """The policies in a file. The list is empty only if it declares that nothing is collected."""
    return read_file(path, service).policies


def read_file(path: str | Path, service: str | None = None) -> Declaration:
    with at(path):
        content = read_bytes(path)
    return read_content(content, str(path), service)


def read_content(
    content: bytes, name: str, service: str | None = None, address: str = ""
) -> Declaration:
    """`name` is the file's name, for messages. `service` names the policies that name none.

    `address` is the web address or domain at which a policy in prose was found.
    """
    source = Source(content, (service or "").strip(), address=address)
    with at(name):
        if re.search("[\ud800-\udfff]", source.service):  # bytes that the terminal could not decode
            raise LeewayError("the service's name is not valid text; type it as UTF-8")
        if not content.strip():
            raise UnknownFormatError("the file is empty")
        reader = next((reader for reader in FORMATS if reader.recognises(source)), None)
        if reader is None:
            raise not_a_policy_file(source)
        policies = list(_within_limits(reader.read(source)))
    service = source.service
    unnamed = not service and not (policies and all(policy.service for policy in policies))
    if unnamed:
        policies = _named_after_file(policies, name, content)
    notes = list(dict.fromkeys(source.notes))
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [f"And {len(notes) - MAX_NOTES:,} more notes."]
    return Declaration(
        format=reader.NAME,
        policies=[one if one.service else replace(one, service=service) for one in policies],
        notes=tuple(notes),
        unnamed=unnamed,
        kind=reader.KIND,
        version=source.version,
        service="" if policies else service,
        text=source.prose,
        facts=source.facts,
    )


def _named_after_file(policies: list[Policy], name: str, content: bytes) -> list[Policy]:
    """Every app's manifest has the same file name, so an id keeps their answers apart."""
    stem, file_id = Path(name).stem, f"file:{digest(content)[:16]}"
    named = []
    for policy in policies:
        if not policy.service:
            service_id = policy.service_id or (None if policy.source_id else file_id)
            policy = replace(policy, service=stem, service_id=service_id)
        named.append(policy)
    return named


def _within_limits(policies: Iterable[Policy]) -> Iterator[Policy]:
    for number, policy in enumerate(policies, 1):
        check_count(number)
        yield within_limits(policy, f"policy {number}")
