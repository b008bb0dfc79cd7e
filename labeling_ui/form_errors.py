"""Shows a refused form again on its own page, with what was typed and the error at its field."""

from html import escape

from flask import current_app, request
from selectolax.lexbor import LexborHTMLParser, LexborNode
from werkzeug.test import EnvironBuilder

from ..common.words import sentence
from .forms import OWN_FIELDS, SentForm

FIELDS = "input[name]:not([type=hidden]), select[name], textarea[name]"
ERROR_ID = "form-error"


def page_with_error(sent: SentForm, message: str) -> str | None:
    """None if the page cannot be shown any more."""
    html = _render(sent.page) if sent.page else None
    if html is None:
        return None
    page = LexborHTMLParser(html)
    form = _find_form(page, sent.number)
    if form is None:
        page.css("main > *")[0].insert_before(_notice(message))
        return page.html
    fields = form.css(FIELDS)
    for field in fields:
        _fill(field)
    # By convention an error starts with its place, which here may be the name of a field.
    place, _, cause = message.partition(": ")
    if named := [field for field in fields if field.attributes["name"] == place]:
        _show_at_field(named[0], cause)
    elif len(fields) == 1:
        _show_at_field(fields[0], message)
    else:
        _show_at_button(form, message)
    return page.html


def _render(address: str) -> str | None:
    cookies = [("Cookie", request.headers.get("Cookie", ""))]
    environ = EnvironBuilder(address, request.url_root, headers=cookies).get_environ()
    with current_app.app_context(), current_app.request_context(environ):
        reply = current_app.full_dispatch_request()
        is_page = reply.status_code == 200 and reply.mimetype == "text/html"
        return reply.get_data(as_text=True) if is_page and not reply.direct_passthrough else None


def _find_form(page: LexborHTMLParser, number: str) -> LexborNode | None:
    """The form that was sent. If the page has changed since, another may have its number."""
    for form in page.css("form"):
        own_number = form.css_first("[name=form_number]")
        if own_number and own_number.attributes["value"] == number:
            hidden = [field.attributes for field in form.css("input[type=hidden][name][value]")]
            is_same = all(
                field["value"] in request.form.getlist(field["name"] or "")
                for field in hidden
                if field["name"] not in OWN_FIELDS and field["value"]
            )
            action = (form.attributes.get("action") or "").partition("?")[0]
            return form if is_same and action in ("", _own_action()) else None
    return None


def _own_action() -> str:
    return request.base_url.removeprefix(request.host_url.rstrip("/"))


def _fill(field: LexborNode) -> None:
    typed = request.form.getlist(field.attributes["name"] or "")
    kind = field.attributes.get("type")
    if kind in ("checkbox", "radio"):
        is_ticked = field.attributes.get("value", "on") in typed
        _set_flag(field, "checked", is_ticked)
        if is_ticked:
            _unfold(field)
    elif field.tag == "select":
        for option in field.css("option"):
            _set_flag(option, "selected", option.attributes.get("value", option.text()) in typed)
    elif field.tag == "textarea" and typed:
        field.inner_html = escape(typed[0])
    elif kind != "file" and typed:
        field.attrs["value"] = typed[0]
    _set_flag(field, "autofocus", False)


def _show_at_field(field: LexborNode, message: str) -> None:
    """The focus makes the browser scroll there."""
    field.attrs["aria-invalid"] = "true"
    field.attrs["aria-describedby"] = ERROR_ID
    _set_flag(field, "autofocus", True)
    _unfold(field)
    label = field.parent if field.parent and field.parent.tag == "label" else field
    label.insert_after(_notice(message))


def _show_at_button(form: LexborNode, message: str) -> None:
    notice = _notice(message, takes_focus=True)
    button = form.css_first("button")
    if button and form.css_first(FIELDS):
        button.insert_before(notice)
    else:
        form.insert_before(notice)
    _unfold(form)


def _notice(message: str, takes_focus: bool = False) -> LexborNode:
    focus = ' tabindex="-1" autofocus' if takes_focus else ""
    start = f'<p class="notice error" id="{ERROR_ID}" role="alert"{focus}>'
    return LexborHTMLParser(f"{start}{escape(sentence(message))}</p>").css("p")[0]


def _unfold(node: LexborNode) -> None:
    parent = node.parent
    while parent:
        if parent.tag == "details":
            _set_flag(parent, "open", True)
        parent = parent.parent


def _set_flag(node: LexborNode, name: str, is_on: bool) -> None:
    if is_on:
        node.attrs[name] = ""
    elif name in node.attrs:
        del node.attrs[name]
