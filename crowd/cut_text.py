"""Finds valid YAML that would show participants something other than what was typed.

In YAML, ` #` starts a comment, and a comma inside brackets starts a new item. So
`Do you use the #metoo tag?` loses its end, and `[0,5 l, 1 l]` has three items.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import yaml

from ..common.errors import LeewayError
from ..common.words import slug

# Participants read whatever stands under these keys.
TEXT_KEYS = frozenset([
    "title", "consent", "contact", "instructions", "debrief", "text", "options", "labels",
    "template", "factors", "scale", "wording", "card_wording", "levels", "policies",
])  # fmt: skip
# These hold names and numbers, even where they stand below one of the keys above.
SETTING_KEYS = frozenset(["epsilon", "pay"])
CLEAR_COMMENT = re.compile(r"([ \t]{2,}|\t)#(\s|$)")
LINE_BREAK = re.compile(r"\r\n|[\n\r\x85\u2028\u2029]")


def refuse_cut_text(text: str) -> None:
    """Call it once the text is known to be valid YAML within the limits of size."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    lines = LINE_BREAK.split(text)
    for document in yaml.compose_all(text, yaml.CSafeLoader):
        for node, indent in _text_nodes(document, is_text=False, indent=0):
            if isinstance(node, yaml.ScalarNode) and not node.style:
                _check_comment(node, indent, lines)
            elif isinstance(node, yaml.SequenceNode) and node.flow_style:
                _check_commas(node)


def _text_nodes(node: yaml.Node, is_text: bool, indent: int) -> Iterator[tuple[yaml.Node, int]]:
    """Each node that participants read, with the column of the key that it stands under."""
    if is_text:
        yield node, indent
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _text_nodes(item, is_text, node.start_mark.column)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            name = slug(str(key.value))
            holds_text = name in TEXT_KEYS or (is_text and name not in SETTING_KEYS)
            yield from _text_nodes(value, holds_text, key.start_mark.column)


def _check_comment(node: yaml.ScalarNode, indent: int, lines: list[str]) -> None:
    """A comment after a text must be set off by two spaces before the # and one after it."""
    line, column = node.end_mark.line, node.end_mark.column
    rest, next_line, *_ = [*lines[line : line + 2], "", ""]
    rest = rest[column:]
    if not node.value and re.match(r"\s*#(\s|$)", rest):
        return  # The setting is left blank, with a comment beside it.
    if rest.lstrip().startswith("#") and not CLEAR_COMMENT.match(rest):
        raise _cut_at(line)
    continued = re.match(r"( *)#\S", next_line)
    if continued and len(continued[1]) > indent:
        raise _cut_at(line + 1)


def _cut_at(line: int) -> LeewayError:
    return LeewayError(
        f"line {line + 1}: # starts a comment, which would cut this text; put the whole text in "
        "quotes or, if you mean a comment, type two spaces before the # and one after it"
    )


def _check_commas(node: yaml.SequenceNode) -> None:
    """`[1,2,3]` is a list of three. In `[Under 1,000, Over 2,500]`, the spaces show the intent."""
    has_spaces, splits_number = False, False
    for first, second in pairwise(node.value):
        end, start = first.end_mark, second.start_mark
        if (start.line, start.column) != (end.line, end.column + 1):
            has_spaces = True
        elif _is_plain(first) and _is_plain(second):
            splits_number |= first.value[-1:].isdigit() and second.value[:1].isdigit()
    if has_spaces and splits_number:
        raise LeewayError(
            f"line {node.start_mark.line + 1}: a comma between digits starts a new item; put "
            "that item in quotes, or a space after the comma"
        )


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style
