import tracemalloc

import pytest

from leeway.common.documents import load_json, load_yaml, parse_document
from leeway.common.errors import LeewayError

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (load_json, "[" * 100_000, "nested"),
        (load_json, "[" * 65 + "]" * 65, "nested"),
        (load_json, r'["\ud800"]', "half a character"),
        (load_json, "9" * 5000, "digits"),
        (load_json, '{"a": 1,\n}', "line"),
        (parse_document, '{"a": [1,\n]}', "line 2.*remove the comma"),
        (parse_document, '// mine\n{"a": 1}', "line 1.*remove the comment"),
        (parse_document, '{"a": “b”}', "straight double quotes"),
        (parse_document, '```json\n{"a": 1}\n```', "line 1.*remove the lines"),
        (parse_document, "```yaml\na: 1\n```", "line 1.*remove the lines"),
        (load_yaml, "[" * 100_000, "nest"),
        (load_yaml, LAUGHS, "aliases expand"),
        (load_yaml, "&a [*a]", "aliases expand"),
        (load_yaml, "a: !!python/object/apply:len [[]]", "line 1: not valid YAML"),
        (load_yaml, "a: 2024-13-01", "not valid YAML"),
        (load_yaml, "a: \0", "not valid YAML"),
        (load_yaml, "a: 1\n---\na: 2", "several"),
    ],
    ids=range(17),
)
def test_refused(load, text, message):
    with pytest.raises(LeewayError, match=message):
        load(text)


def test_yaml_merges_and_plain_numbers():
    document = load_yaml("a: &a {days: 030, at: 1:30}\nb: [[&b {<<: *a, days: 7}]]\nc: {<<: *b}")
    assert (document["a"], document["c"]) == ({"days": 30, "at": "1:30"}, {"days": 7, "at": "1:30"})


def test_yaml_as_text():
    assert load_yaml("[0123, No, 1.10, 2024-13-01, ~]", as_text=True) == [
        "0123",
        "No",
        "1.10",
        "2024-13-01",
        None,
    ]


@pytest.mark.parametrize("value", ["{}", "[]", "0"])
def test_millions_of_tiny_values_are_refused_before_they_are_built(value):
    text = f"[{f'{value},' * (99_000_000 // (len(value) + 1))}{value}]"
    most = "10,000,000" if value == "{}" else "1,000,000"  # The other two are read as YAML.
    tracemalloc.start()
    with pytest.raises(LeewayError, match=f"more than {most} values"):
        parse_document(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(text)
