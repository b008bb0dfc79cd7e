"""The way into and out of a study or a survey: consent, the last page, withdrawal.

In between, a project's pages are the view `step(key)` of the area named after its kind.
"""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...crowd.participants import NoEntryError
from ...crowd.projects import find_projects
from ..area import Area
from ..guests import ENTRIES, WITHDRAWALS, address, browser, holder, onward, studies

area = Area("join", "guest")
area.add_app_template_global(address)


@area.route("/join/<entry>", methods=["GET", "POST"])
def enter(entry: str) -> ResponseReturnValue:
    """The cookie is set before consent, so even a lost reply to it locks no one out."""
    people = studies().people
    if not (found := find_projects(people.db, entry=entry)):
        abort(404, "Nothing is running at this link. Check that you copied all of it.")
    [project] = found
    ENTRIES.count(entry)
    arrival = project.arrival(request.args.to_dict())
    page = {"project": project, "file": project.file}
    consent = request.form.get("consent")
    admit = people.consent if consent == "yes" else people.returning
    try:
        person = admit(project, arrival, browser())
    except NoEntryError as why:
        return render_template("join/refused.html", why=str(why), **page), 403
    if consent == "no":
        if person:  # they agreed in another tab, so something is stored
            return redirect(url_for(".withdraw", key=person.key), 303)
        return render_template("join/refused.html", why="declined", **page)
    return onward(person.key) if person else render_template("join/consent.html", **page)


@area.get("/p/<key>")
def own_page(key: str) -> ResponseReturnValue:
    """Leads to wherever they are. For someone who is done, it is the last page."""
    person = holder(key)
    if person.may_answer:
        return redirect(url_for(f"{person.project.kind}.step", key=key), 303)
    return render_template("join/last.html", participant=person, platform=person.project.platform)


@area.route("/p/<key>/withdraw", methods=["GET", "POST"])
def withdraw(key: str) -> ResponseReturnValue:
    person = holder(key)
    if request.method != "POST":
        return render_template("join/withdraw.html", participant=person)
    WITHDRAWALS.count(key)
    studies().people.withdraw(person, forget_id="forget_id" in request.form)
    return onward(key)
