"""Files that come packed: gzip, xz, bzip2, or a zip archive with one table."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable

from .errors import LeewayError, quoted
from .files import read_stream
from .words import listing

OPENERS: dict[bytes, Callable] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh": bz2.open}
DAMAGED = (OSError, EOFError, RuntimeError, ValueError, MemoryError)


def unpack(content: bytes) -> bytes:
    """The file inside, or the content itself if it is not packed."""
    stream = io.BytesIO(content)
    try:
        if content.startswith(b"PK\x03\x04"):
            return _only_file(zipfile.ZipFile(stream))
        for magic, opener in OPENERS.items():
            if content.startswith(magic):
                return read_stream(opener(stream))
    except LeewayError:
        raise
    except (*DAMAGED, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise LeewayError("a compressed file that is damaged or locked; unpack it first") from error
    return content


def _only_file(archive: zipfile.ZipFile) -> bytes:
    names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise LeewayError("a spreadsheet; save it as CSV")
    tables = [name for name in names if name.lower().endswith((".csv", ".xml", ".txt", ".tsv"))]
    if len(tables) != 1:
        found = listing([quoted(name) for name in tables[:5]]) or "no CSV or XML file"
        raise LeewayError(f"the archive holds {found}; unpack it and choose one file")
    return read_stream(archive.open(tables[0]))
