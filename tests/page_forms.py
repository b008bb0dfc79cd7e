"""Sends a form from the page that shows it."""

import io

from selectolax.lexbor import LexborHTMLParser


def form_on(client, path, action, position=0):
    """A function that sends a page's form, as a browser would."""
    form = LexborHTMLParser(client.get(path).text).css(f'form[action^="{action}"]')[position]
    hidden = {
        field.attributes["name"]: field.attributes.get("value") or ""
        for field in form.css("input[type=hidden]")
    }

    def send(content=None, follow=True, **fields):
        fields |= {"file": (io.BytesIO(content), "file.txt")} if content else {}
        return client.post(form.attributes["action"], data=hidden | fields, follow_redirects=follow)

    return send
