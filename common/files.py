"""Reading users' files within a size limit, and writing files whole or not at all."""

import math
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from .errors import LeewayError

MEGABYTE = 1_000_000
MAX_BYTES = 100 * MEGABYTE
# These are the encodings that people save in. Nearly any bytes fit cp1252, so it is chosen last.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
WIDE_ENCODINGS = ["utf_16", "utf_16_le"]  # No other text has a zero as its second byte.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files start


def read_stream(stream: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise LeewayError(f"larger than the limit of {limit // MEGABYTE} MB; split the file")
    return content


def read_bytes(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    """A file's content. Call it inside `at(path)`, which names the file in any error."""
    try:
        with Path(path).open("rb") as stream:
            return read_stream(stream, limit)
    except OSError as error:
        raise LeewayError(f"cannot be read: {error.strerror}") from error


def is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip().startswith(b"%PDF-")


def decode(content: bytes) -> str:
    encodings = WIDE_ENCODINGS if content[1:2] == b"\0" else ENCODINGS
    matches = from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    match = max(matches, key=lambda found: found.encoding != "cp1252", default=None)
    if match is None or content.startswith(WORKBOOKS):
        raise LeewayError("not a text file; save it as UTF-8, and a spreadsheet as CSV")
    return str(match)


def make_folder(path: Path) -> None:
    """A folder that only its owner can open, unless it is there already."""
    try:
        path.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise LeewayError(f"{path}: cannot be made: {error.strerror}") from error


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which takes the path's place once complete."""
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            raise LeewayError(f"{path}: cannot be written: not an ordinary file")
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".leeway-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            yield draft
            with draft.open("ab") as stream:
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        raise LeewayError(f"{path}: cannot be written: {error.strerror}") from error


@contextmanager
def writing(path: str | Path) -> Iterator[IO[str]]:
    """Write a text file through `replacing`."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream
