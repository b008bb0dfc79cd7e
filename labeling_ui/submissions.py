"""Makes a form act once however often it is sent, and leads back to its place on the page."""

import threading
import time
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, current_app, g, request, session
from werkzeug import Response

from .forms import OWN_FIELDS, sent_form

REMEMBERED_SECONDS = 30


@dataclass
class Submission:
    """A form that was sent, and the reply to it once there is one."""

    content: bytes  # a digest
    done: threading.Event = field(default_factory=threading.Event)
    forget_at: float = float("inf")
    reply: tuple[bytes, int, list[tuple[str, str]]] | None = None
    session: dict[str, Any] = field(default_factory=dict)  # holds the messages for the next page

    @property
    def left_no_reply(self) -> bool:
        return self.done.is_set() and self.reply is None


class Submissions:
    """The latest submission from each page that was shown."""

    def __init__(self) -> None:
        self._latest: dict[str, Submission] = {}
        self._lock = threading.Lock()

    def register(self, page_key: str, new: Submission) -> Submission:
        """The submission that `new` repeats, or else `new` itself."""
        with self._lock:
            latest = self._latest.get(page_key)
            if latest and latest.content == new.content and not latest.left_no_reply:
                return latest
            self._latest[page_key] = new
            return new

    def forget_old(self) -> None:
        with self._lock:
            now = time.monotonic()
            self._latest = {key: one for key, one in self._latest.items() if one.forget_at > now}


def watch_submissions(app: Flask) -> None:
    """Call this after `guard`, so that only admitted requests are seen."""
    app.extensions["submissions"] = Submissions()
    app.before_request(_repeat_first_reply)
    app.after_request(_remember_reply)
    app.after_request(_return_to_place)  # Flask runs the later of these two first.
    app.teardown_request(_finish)


def _repeat_first_reply() -> Response | None:
    submissions: Submissions = current_app.extensions["submissions"]
    submissions.forget_old()
    form = sent_form()
    if form is None:
        return None
    new = Submission(_content_digest())
    first = submissions.register(form.page_key, new)
    if first is new:
        g.submission = new
        return None
    first.done.wait()
    if first.reply is None:
        return None
    session.update(first.session)
    return current_app.response_class(*first.reply)


def _remember_reply(response: Response) -> Response:
    """An error changed nothing and a download is not kept, so those are simply made again."""
    is_page = response.status_code < 400 and response.mimetype == "text/html"
    if "submission" in g and is_page and not response.direct_passthrough:
        g.submission.reply = response.get_data(), response.status_code, list(response.headers)
        g.submission.session = dict(session)
    return response


def _finish(_error: BaseException | None) -> None:
    if submission := g.pop("submission", None):
        submission.forget_at = time.monotonic() + REMEMBERED_SECONDS
        submission.done.set()


def _return_to_place(response: Response) -> Response:
    form = sent_form()
    if form is None or response.status_code != 303:
        return response
    session["after_form"] = True  # The next page ignores the second half of a double tap.
    target = urlsplit(response.location)
    same_page = target.path == request.script_root + urlsplit(form.page).path
    if same_page and form.anchor and not target.fragment:
        response.location = f"{response.location}#{form.anchor}"
    return response


def _content_digest() -> bytes:
    typed = [pair for pair in request.form.items(multi=True) if pair[0] not in OWN_FIELDS]
    content = sha256(ascii([request.full_path, typed]).encode())
    for _, file in request.files.items(multi=True):
        content.update(ascii(file.filename).encode())
        while chunk := file.stream.read(2**20):
            content.update(chunk)
        file.stream.seek(0)
    return content.digest()
