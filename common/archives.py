"""Files that come packed: gzip, xz, bzip2, or a zip archive with one table."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable

from .errors import LeewayError, quoted
from .files import MAX_BYTES, MEGABYTE, read_stream
from .words import listing

ZIP = b"PK\x03\x04"
OPENERS: dict[bytes, Callable] = {b"\x1f\x8b": gzip.open, b"\xfd7zXZ": lzma.open, b"BZh": bz2.open}
DAMAGED = (
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
    MemoryError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
)
TABLES = (".csv", ".xml", ".txt", ".tsv", ".xlsx", ".xls", ".ods")
WORKBOOK_PARTS = {"[Content_Types].xml", "mimetype"}


def unpack(content: bytes) -> bytes:
    """The file inside, or the content itself if it is not packed or is a workbook."""
    stream = io.BytesIO(content)
    try:
        if content.startswith(ZIP):
            archive = zipfile.ZipFile(stream)
            if WORKBOOK_PARTS.isdisjoint(archive.namelist()):
                return read_member(archive, _only_table(archive))
        for magic, opener in OPENERS.items():
            if content.startswith(magic):
                return read_stream(opener(stream))
    except LeewayError:
        raise
    except DAMAGED as error:
        raise LeewayError("a compressed file that is damaged or locked; unpack it first") from error
    return content


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_BYTES:
        raise LeewayError(f"larger than the limit of {MAX_BYTES // MEGABYTE} MB; split the file")
    # Python unpacks the other methods in one piece, however large that turns out to be.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise LeewayError("a zip archive that is not packed the usual way; unpack it first")
    return read_stream(archive.open(member))


def _only_table(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    """The only file that is named as a table, or else the only file, whatever its name."""
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith(("__MACOSX", "."))
    ]
    tables = [member for member in files if member.filename.lower().endswith(TABLES)] or files
    if len(tables) != 1:
        found = listing([quoted(member.filename) for member in tables[:5]]) or "no file"
        raise LeewayError(f"the archive holds {found}; unpack it and choose one file")
    return tables[0]
