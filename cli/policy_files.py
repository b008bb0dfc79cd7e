"""Reads the files, folders and standard input that a command was given."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from ..common.errors import LeewayError, at
from ..common.files import read_bytes, read_stream
from ..common.words import first_few, listing
from ..policies.formats.base import UnknownFormatError
from ..policies.prose.refusals import NotAPolicyError
from ..policies.reading import Declaration, read_content
from .output import note

# In a folder, a file with one of these endings may well be something else, and is then passed over.
DOCUMENT_SUFFIXES = {".txt", ".md", ".html", ".htm", ".pdf", ".xlsx", ".xls"}
DATA_SUFFIXES = {".csv", ".tsv", ".json", ".jsonld", ".yaml", ".yml", ".xcprivacy", ".plist"}
SUFFIXES = DOCUMENT_SUFFIXES | DATA_SUFFIXES
STDIN = "standard input"
NAMED = 5  # A note names this many of the files that it passed over.


def read_inputs(
    paths: Sequence[Path], service: str | None
) -> tuple[dict[str, Declaration], list[LeewayError]]:
    """What each readable file declares, and the error of each other one."""
    declarations, errors = {}, []
    for path in _files(paths):
        name = STDIN if path == Path("-") else click.format_filename(path)
        try:
            with at(name):
                content = read_stream(sys.stdin.buffer) if name is STDIN else read_bytes(path)
            found = read_content(content, name, service)
        except LeewayError as error:
            is_optional = path.suffix.lower() in DOCUMENT_SUFFIXES and path not in paths
            if is_optional and isinstance(error, UnknownFormatError):
                note(f"{name}: not read, since it is not a policy file.")
            elif is_optional and isinstance(error, NotAPolicyError):
                note(f"{error}.")
            else:
                errors.append(error)
            continue
        declarations[name] = found
        for line in found.notes:
            note(f"{name}: {line}")
        if found.collects_nothing:
            note(f"{name}: declares that it collects no data.")
    return declarations, errors


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        files = sorted(filter(Path.is_file, path.rglob("*")))
        others = [file.name for file in files if file.suffix.lower() not in SUFFIXES]
        others = [name for name in others if not name.startswith(".")]
        if others:
            names = first_few(others, NAMED, f"{len(others) - NAMED:,} more")
            note(f"{path}: not read, for their endings: {listing(names)}.")
        found = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not found:
            raise LeewayError(f"{path}: the folder holds no policy files")
        yield from found
