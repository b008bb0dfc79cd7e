"""The text of a saved web page, with its headings, lists, tables and folded sections."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ...common.errors import LeewayError
from .document import SENTENCE_END, Document, Line, LineKind, check_length, check_size, lay_out
from .tables import MAX_COLUMNS, Cell, table_lines

MAX_DEPTH = 250
MAX_UNCLOSED = 1000  # More than the depth, since real pages forget end tags.
MAX_ELEMENTS = 100_000
MAX_ATTRIBUTES = 1000  # of one element
MAX_ADDRESS = 2000
TOO_MANY = f"the page has over {MAX_ELEMENTS:,} elements; paste its text instead"
TOO_DEEP = f"the page is nested more than {MAX_DEPTH} deep; paste its text instead"
NOT_TEXT = ["script", "style", "noscript", "svg", "iframe", "select", "textarea", "canvas", "title"]
SURROUNDINGS = (
    "nav, footer, header:not(main *, article *, section *, [role=main] *), "
    "[role=navigation], [role=contentinfo], [role=banner], "
    "[role=search], [role=menu], [role=menubar], #footer"
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
TITLES = {*HEADINGS, "summary", "caption", "legend"}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "center", "dd", "details", "dialog", "div"),
    *("dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "table", "td", "th", "tr", "ul"),
}
# A parser closes these by itself. The others stay open until their end tag.
SELF_CLOSING = {
    *("p", "li", "dd", "dt", "tr", "td", "th", "option", "a", "path"),
    *("br", "hr", "wbr", "img", "input", "link", "meta", "source", "col", "area"),
}
TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)((?:[\s/][^<>]*+)?)>", re.I)
ATTRIBUTE = re.compile(r"""[^\s/=]++(?:=(?:"[^"]*+"|'[^']*+'|\S*+))?""")


def is_web_page(text: str) -> bool:
    """Whether the text is a page, or a part that was cut out of one."""
    tags = r"<(!doctype\s+html|html|head|meta|body|main|article|div|h[1-6]|p|li|td)[\s>]"
    return text.lstrip().startswith("<") and bool(re.search(tags, text, re.I))


def read_web_page(html: str, saved_from: str = "") -> Document:
    """Menus and footers are left out. Hidden parts stay, since folded sections are hidden."""
    page = _parse(html)
    address = _address(page, html, saved_from)
    title = page.css_first("title")
    title_text = " ".join(title.text().split()) if title else ""
    site_name = _attribute(page, "meta[property='og:site_name']", "content")
    _keep_text(page)
    collector = _Collector(address)
    if page.body is not None:
        collector.skipped = _surroundings(page.body)
        collector.visit_children(page.body, _Style())
    document = lay_out(collector.finish())
    return replace(document, title=title_text, site_name=site_name, address=address)


def html_text(html: str) -> str:
    """All of a page's words, menus included, with each block on a line and no marks added."""
    page = _parse(html)
    _keep_text(page)
    collector = _Collector("")
    if page.body is not None:
        collector.visit_children(page.body, _Style())
    return "\n".join(line.text for line in collector.finish())


def _parse(html: str) -> LexborHTMLParser:
    check_size(len(html))
    if html.count("<") > 5 * MAX_ELEMENTS:  # Comments and scripts have this sign too.
        raise LeewayError(TOO_MANY)
    _check_tags(html)
    return LexborHTMLParser(html)


def _check_tags(html: str) -> None:
    """The parser's time grows with the square of the depth, and of an element's attributes."""
    unclosed: Counter[str] = Counter()
    elements = depth = 0
    for tag in TAG.finditer(html):
        is_end, name, attributes = tag[1], tag[2].lower(), tag[3]
        if is_end:
            if unclosed[name]:
                unclosed[name] -= 1
                depth -= 1
            continue
        elements += 1
        # Only in a drawing or a formula does a slash close an element.
        is_closed = attributes.endswith("/") and (unclosed["svg"] or unclosed["math"])
        if name not in SELF_CLOSING and not is_closed and not unclosed["script"]:
            unclosed[name] += 1
            depth += 1
        if elements > MAX_ELEMENTS:
            raise LeewayError(TOO_MANY)
        if depth > MAX_UNCLOSED:
            raise LeewayError(TOO_DEEP)
        if len(attributes) > MAX_ATTRIBUTES and len(ATTRIBUTE.findall(attributes)) > MAX_ATTRIBUTES:
            raise LeewayError(
                f"an element has over {MAX_ATTRIBUTES:,} attributes; paste the page's text instead"
            )


def _keep_text(page: LexborHTMLParser) -> None:
    """Drop what is not text, and refuse a page that is far too long before walking through it."""
    page.strip_tags(NOT_TEXT)
    if page.body is not None:
        check_length(len(page.body.text(strip=True)) // 2)  # Half may be menus and indentation.


def _attribute(page: LexborHTMLParser, selector: str, name: str) -> str:
    node = page.css_first(selector)
    return (node.attributes.get(name) or "").strip() if node else ""


def _address(page: LexborHTMLParser, html: str, saved_from: str) -> str:
    noted = re.search(r"<!-- saved from url=\(\d+\)(\S+)", html[:2000])  # a browser's note
    candidates = [
        noted[1] if noted else saved_from,
        _attribute(page, "link[rel=canonical]", "href"),
        _attribute(page, "meta[property='og:url']", "content"),
    ]
    found = (url for url in candidates if url.startswith(("http://", "https://")))
    return next(found, "")[:MAX_ADDRESS]


def _surroundings(body: LexborNode) -> set[int]:
    """The menus and footers. One that holds most of the page is a mistake in the markup."""
    half = len(body.text(strip=True)) / 2
    found = {node.mem_id for node in body.css(SURROUNDINGS) if len(node.text(strip=True)) < half}
    main = body.css_first("main, [role=main]")
    if main is not None and len(main.text(strip=True)) > half:
        found |= {node.mem_id for node in _everything_before(main)}
    return found


def _everything_before(node: LexborNode) -> Iterator[LexborNode]:
    """What follows the main part stays, because a page's cookie settings stand there."""
    while node.parent is not None:
        sibling = node.prev
        while sibling is not None:
            yield sibling
            sibling = sibling.prev
        node = node.parent


@dataclass(frozen=True, slots=True)
class _Style:
    """What an element passes down to the text inside it."""

    kind: LineKind = "paragraph"
    level: int = -1  # of the list item that it is in
    url: str | None = None
    bold: bool = False


class _Collector:
    """Walks through the elements and collects their text as lines."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.skipped: set[int] = set()
        self.lines: list[Line] = []
        self.line = Line()
        self.depth = 0

    def finish(self) -> list[Line]:
        self.start_line(_Style())
        return self.lines

    def start_line(self, style: _Style) -> None:
        if self.line.text:
            self.line.finish()
            self.lines.append(self.line)
        self.line = Line(style.kind, level=max(style.level, 0))

    def visit_children(self, node: LexborNode, style: _Style) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LeewayError(TOO_DEEP)
        for child in node.iter(include_text=True):
            if child.is_text_node:
                self.line.add(child.text_content or "", style.url, style.bold)
            elif child.is_element_node and child.mem_id not in self.skipped:
                self.visit(child, style)
        self.depth -= 1

    def visit(self, node: LexborNode, style: _Style) -> None:
        tag = node.tag
        if tag == "br":
            self.break_line(style)
        elif tag == "table" and (rows := _data_rows(node)):
            self.start_line(style)
            for caption in _children(node, "caption"):
                self.visit(caption, style)
            self.lines += table_lines([[self.cell(cell) for cell in row] for row in rows])
        elif own_style := _line_style(node, style):
            self.start_line(own_style)
            self.visit_children(node, own_style)
            self.start_line(style)
        elif tag in BLOCKS:
            self.break_block(style)
            self.visit_children(node, style)
            self.break_block(style)
        elif tag == "a" and (href := node.attributes.get("href")):
            self.visit_children(node, replace(style, url=self.absolute(href)))
        elif tag in ("b", "strong", "button"):  # a button in the text opens a folded section
            self.visit_children(node, replace(style, bold=True))
        else:
            self.visit_children(node, style)

    def break_block(self, style: _Style) -> None:
        """A heading or a list item stays one line, however many blocks it holds."""
        if style.kind == "paragraph":
            self.start_line(style)
        elif words := self.line.text.rstrip():
            is_label = style.kind == "item" and not self.line.has_plain_words
            if is_label and not SENTENCE_END.search(words):
                self.line.text = words + ":"
            self.line.add(" ")

    def break_line(self, style: _Style) -> None:
        """One line break continues the passage, and a second one ends it."""
        continues = style.kind == "paragraph" and bool(self.line.text)
        self.break_block(style)
        if continues:
            self.line.kind = "continuation"

    def cell(self, node: LexborNode) -> Cell:
        inner = _Collector(self.address)
        inner.depth = self.depth
        inner.visit_children(node, _Style())
        return Cell(
            lines=[line for line in inner.finish() if line.text.strip("-= ")],
            is_header=node.tag == "th",
            rows=_span(node, "rowspan"),
            columns=min(_span(node, "colspan"), MAX_COLUMNS),
        )

    def absolute(self, href: str) -> str:
        try:
            return urljoin(self.address, href.strip())
        except ValueError:
            return ""


def _line_style(node: LexborNode, style: _Style) -> _Style | None:
    """The style of a heading or a list item. An item with a heading in it is a whole section."""
    if node.tag in TITLES or node.attributes.get("role") == "heading":
        return replace(style, kind="heading")
    if node.tag != "li":
        return None
    if node.css_first(", ".join(HEADINGS)):
        return replace(style, kind="paragraph", level=-1)
    return replace(style, kind="item", level=style.level + 1)


def _children(node: LexborNode, *tags: str) -> list[LexborNode]:
    return [child for child in node.iter() if child.tag in tags]


def _data_rows(table: LexborNode) -> list[list[LexborNode]]:
    """A table's cells, row by row. There are none if the table only lays out the page."""
    parts = _children(table, "thead", "tbody", "tfoot")
    rows = [_children(row, "td", "th") for part in parts for row in _children(part, "tr")]
    is_layout = len(rows) < 2 or max(map(len, rows)) < 2 or table.css_first("h1")
    has_inner_table = any(part.css_first("table") for part in parts)
    return [] if is_layout or has_inner_table else rows


def _span(cell: LexborNode, name: str) -> int:
    number = re.match(r"\s*([1-9][0-9]{0,3})", cell.attributes.get(name) or "")
    return int(number[1]) if number else 1
