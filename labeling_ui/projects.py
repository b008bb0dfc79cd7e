"""The researcher's pages that studies and surveys have in common."""

import re
from collections.abc import Callable

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ..common.errors import LeewayError
from ..common.tables import table_text
from ..crowd.projects import Project
from ..crowd.store import Store
from .area import Area
from .guests import address
from .person import attachment


def add_project_pages(
    area: Area, store: Callable[[], Store], welcome: Callable[[Project], None] = lambda _: None
) -> None:
    """The area adds the view `show(name)`. `welcome` is called with each new project."""

    @area.route("", methods=["GET", "POST"])
    def index() -> ResponseReturnValue:
        model, status = store().file, 200
        text = request.form.get("file", model.example.read_text("utf-8"))
        if request.method == "POST":
            try:
                welcome(project := store().create(model.parse(text)))
                return redirect(url_for(".show", name=project.name), 303)
            except LeewayError as error:
                flash(str(error), "error")
                status = 400
        return render_template(f"{model.kind}/index.html", store=store(), text=text), status

    @area.post("/<name>/links")
    def links(name: str) -> ResponseReturnValue:
        ids = filter(None, map(str.strip, re.split(r"[,;\t\n]", request.form.get("ids", ""))))
        rows = store().named(name).personal_links(address(), ids)
        return attachment(table_text(rows, ["id", "link"]), f"{name}-links.csv")
