"""The researcher's pages that studies and surveys have in common."""

import secrets
from collections.abc import Callable, Iterable

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...common.errors import LeewayError, StorageError
from ...common.tables import table_text
from ...crowd.pay import PayRow, pay_text
from ...crowd.projects import Project, reach_warning
from ...crowd.store import Store
from ..area import Area
from ..pages import attachment
from .participant_session import address


def add_project_pages(
    area: Area, store: Callable[[], Store], welcome: Callable[[Project], None] = lambda _: None
) -> None:
    """The area adds the view `show(name)`. `welcome` is called with each new project."""

    @area.context_processor
    def helpers() -> dict[str, object]:
        return {"form_id": secrets.token_hex(16), "reach_warning": reach_warning(address())}

    @area.route("", methods=["GET", "POST"])
    def index() -> ResponseReturnValue:
        """A file is first shown as participants will read it, and then created."""
        model = store().file
        text = request.form.get("file", model.example.read_text("utf-8"))
        page = {"store": store(), "text": text}
        if request.method != "POST" or request.form.get("step") == "edit":
            return render_template(f"{model.kind}/index.html", **page)
        try:
            file = model.parse(text)
            if request.form.get("step") == "check":
                store().check(file)
                return render_template("projects/check.html", file=file, **page)
            project = store().create(file, request.form.get("form_id", ""))
        except StorageError:
            raise
        except LeewayError as error:
            return render_template(f"{model.kind}/index.html", error=str(error), **page), 400
        welcome(project)
        for warning in store().warnings(file):
            flash(warning, "warning")
        return redirect(url_for(".show", name=project.name), 303)

    @area.post("/<name>/links")
    def links(name: str) -> ResponseReturnValue:
        project, typed = store().named(name), request.form.get("ids", "")
        ids = [line.strip() for line in typed.splitlines() if line.strip()]
        try:
            rows = project.personal_links(address(), ids)
        except LeewayError as error:
            page = {"project": project, "ids": typed, "error": str(error)}
            return render_template("projects/links.html", **page), 400
        return attachment(table_text(rows, ["id", "link"]), f"{name}-links.csv")


def pay_response(project: Project, which: str, rows: Iterable[PayRow]) -> ResponseReturnValue:
    """Lines to paste are shown. A file that the platform wants uploaded is downloaded."""
    text = pay_text(project.platform, which, rows)
    if which in project.platform.pay_headers:
        return attachment(text, f"{project.name}-{which}.csv")
    return Response(text, mimetype="text/plain")
