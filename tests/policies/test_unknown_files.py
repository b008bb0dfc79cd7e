"""A file that is no policy gets one line: what it seems to be, and what can be read."""

import io
import zipfile

import pytest

from leeway.common.errors import LeewayError
from leeway.policies.reading import read_content


def zipped(name):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr(name, "")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
        (zipped("word/document.xml"), "a Word document"),
        (zipped("AndroidManifest.xml"), "an Android app"),
        (zipped("a.txt"), "a compressed archive"),
        (b"SQLite format 3\0", "a database"),
        (bytes(range(256)), "binary data"),
        (b'{"name": "x", "version": 1}', "JSON with the keys 'name' and 'version'"),
        (b'<?xml version="1.0"?>\n<feed><entry/></feed>', "XML with the root element 'feed'"),
        (b"start,kWh\n2024-01-01,3\n", "a table with the columns 'start' and 'kWh'"),
        (b"title: A\nsteps: [b]\n", "YAML with the keys 'title' and 'steps'"),
        (b"https://shop.example/privacy\n", "a web address"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_named(content, kind):
    with pytest.raises(
        LeewayError, match=f"^file: not a policy file: it seems to be {kind}"
    ) as error:
        read_content(content, "file")
    assert "Leeway reads" in str(error.value) and "\n" not in str(error.value)
