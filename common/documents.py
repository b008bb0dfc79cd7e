"""JSON and YAML from users, within limits of nesting and expansion, and with no key lost."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml

from .errors import LeewayError, quoted
from .files import MEGABYTE, decode, read_bytes
from .words import slug

MAX_DEPTH = 64
MAX_VALUES = 10_000_000  # 500,000 policies have about 7 million
MAX_KEYS = 1_000_000  # in one object
MAX_YAML_VALUES = 1_000_000  # Reading one takes 20 times as long as in JSON.
MAX_ALIASED = 1_000_000  # values that a YAML file's aliases may stand for
MAX_TYPED_BYTES = 2 * MEGABYTE
TOO_DEEP = f"nested more than {MAX_DEPTH} deep"
LONE_SURROGATE = "[\ud800-\udfff]"  # Half of a UTF-16 pair cannot be stored or printed.

# What people leave in JSON and YAML, by the text at which the parser then stops.
JSON_MISTAKES = {
    r"/[/*]": "remove the comment, since JSON has none",
    r"```": "remove the lines with ```",
    r"[“”']": 'use straight double quotes (")',
}
YAML_MISTAKES = {r" *\t": "indent with spaces, not tabs", r"```": "remove the lines with ```"}

Pairs = list[tuple[str, Any]]


def unique_keys(pairs: Pairs) -> dict[str, Any]:
    if len(pairs) > MAX_KEYS:
        raise LeewayError(f"an object has more than {MAX_KEYS:,} keys")
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        start = quoted(dict(pairs[:2]))
        raise LeewayError(f"the key {quoted(key)} appears twice in the object that starts {start}")
    return mapping


def by_slug(fields: Mapping[Any, Any]) -> dict[str, Any]:
    """An object's values under the one spelling of each key."""
    return unique_keys([(slug(str(key)), value) for key, value in fields.items()])


def is_json(text: str) -> bool:
    """Whether it starts as JSON does. Other text in brackets is YAML.

    A comment or a Markdown fence may stand above it, so that the error can name those.
    """
    return bool(re.match(r'\s*+(?:(?://|```).*+\s*+)*+(\[\s*+)?(\{\s*+["}]|\]\s*+$)', text))


def read_document(path: str | Path) -> Any:
    """A JSON or YAML file that a person typed. Call it inside `at(path)`."""
    return parse_document(decode(read_bytes(path, MAX_TYPED_BYTES)))


def parse_document(text: str) -> Any:
    if not text.strip():
        raise LeewayError("the file is empty")
    return load_json(text) if is_json(text) else load_yaml(text, as_text=True)


def load_json(text: str, make_object: Callable[[Pairs], Any] = unique_keys) -> Any:
    # The limit grows for a text beyond 100 MB, which only an export can be.
    _refuse_too_many_values(text, ",[{", max(MAX_VALUES, len(text) // 10))
    try:
        document = json.loads(text, object_pairs_hook=make_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise LeewayError(f"{place}: not valid JSON: {_json_problem(error)}") from error
    except RecursionError:
        raise LeewayError(TOO_DEEP) from None
    except MemoryError:
        raise LeewayError("too large for the memory that Leeway may use here") from None
    except LeewayError:
        raise
    except ValueError as error:
        raise LeewayError("not valid JSON: a number has too many digits") from error
    check_size(document, len(text))
    may_have_surrogate = re.search(r"\\u[dD]", text)
    if may_have_surrogate and re.search(LONE_SURROGATE, json.dumps(document, ensure_ascii=False)):
        raise LeewayError("not valid JSON: a \\u escape stands for half a character")
    return document


def _json_problem(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after.startswith(("]", "}")):
        return "remove the comma after the last item"
    return _advice(JSON_MISTAKES, after) or error.msg


def _advice(mistakes: Mapping[str, str], text: str) -> str | None:
    return next((fix for start, fix in mistakes.items() if re.match(start, text)), None)


def _refuse_too_many_values(text: str, marks: str, most: int) -> None:
    """Count the values before they are built, since a tiny one takes 25 times its size in memory.

    Every value follows one of the `marks`.
    """
    if sum(map(text.count, marks)) > most:
        raise LeewayError(f"holds more than {most:,} values")


def check_size(document: Any, max_values: int) -> None:
    """Refuse a document that is too deep or too large. 100 characters count as one value."""
    layer, values = [document], 0
    for _ in range(MAX_DEPTH + 1):
        containers = [node for node in layer if isinstance(node, (dict, list, tuple))]
        values += sum(map(len, containers))
        values += sum([len(node) // 100 for node in layer if type(node) is str])
        if values > max_values:
            raise LeewayError(f"holds more than {max_values:,} values")
        if not containers:
            return
        layer = []
        for container in containers:
            layer.extend(container.values() if isinstance(container, dict) else container)
    raise LeewayError(TOO_DEEP)


class _Loader(yaml.CSafeLoader):
    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """Refuse a repeated key. Keys that `<<` has merged in may be overridden."""
        seen = set()
        # Merging changes the node, and an alias visits it again, so its first keys are kept.
        as_written = vars(node).setdefault("as_written", list(node.value))
        for key, _ in as_written:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    line = key.start_mark.line + 1
                    raise LeewayError(f"line {line}: the key {quoted(key.value)} appears twice")
                seen.add(key.value)
        super().flatten_mapping(node)

    def construct_decimal(self, node: yaml.ScalarNode) -> int | str:
        """Read whole numbers in base ten. YAML 1.1 would read `030` as 24 and `1:30` as 90."""
        return int(node.value) if re.fullmatch(r"[-+]?\d+", node.value) else node.value


class _TextLoader(_Loader):
    """Every value stays as it was typed, except a blank or null."""


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_decimal)
for kind in ("bool", "int", "float", "timestamp"):
    _TextLoader.add_constructor(f"tag:yaml.org,2002:{kind}", lambda _, node: node.value)


def load_yaml(text: str, as_text: bool = False) -> Any:
    documents = load_yaml_all(text, as_text)
    if len(documents) > 1:
        raise LeewayError("holds several YAML documents; keep one")
    return documents[0] if documents else None


def load_yaml_all(text: str, as_text: bool = False) -> list[Any]:
    """The documents of a file that are not empty."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as copied from a web page
    _refuse_too_many_values(text, ",[{:-?", MAX_YAML_VALUES)
    try:
        _check_yaml(text)
        documents = list(yaml.load_all(text, _TextLoader if as_text else _Loader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        typed = "".join(text.split("\n")[line - 1 : line])
        problem = _advice(YAML_MISTAKES, typed) or error.problem
        raise LeewayError(f"line {line}: not valid YAML: {problem}") from error
    except LeewayError:
        raise
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, TypeError) as error:
        # PyYAML lets these out for a value that does not fit its type, such as 2024-13-01.
        raise LeewayError(f"not valid YAML: {str(error).splitlines()[0]}") from error
    except RecursionError:  # a long chain of merges
        raise LeewayError(TOO_DEEP) from None
    for document in documents:  # Aliases can nest it more deeply than it is written.
        check_size(document, len(text) + MAX_ALIASED)
    return [document for document in documents if document is not None]


def _check_yaml(text: str) -> None:
    """Measure the document from its events, before anything is built."""
    sizes: dict[str | None, int] = {}
    open_nodes: list[tuple[str | None, int]] = []  # anchor, and the count of values before it
    values = aliased = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = size = 1 + len(event.value) // 100
            values += size
        elif isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event.anchor, values))
            sizes[event.anchor] = MAX_ALIASED + 1  # an alias inside its own anchor never ends
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_nodes.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
        if len(open_nodes) > MAX_DEPTH or aliased > MAX_ALIASED:
            line = event.start_mark.line + 1 if event.start_mark else 1
            expands = f"its aliases expand to more than {MAX_ALIASED:,} values"
            raise LeewayError(f"line {line}: {expands if aliased > MAX_ALIASED else TOO_DEEP}")
