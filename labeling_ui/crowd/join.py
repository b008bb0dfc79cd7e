"""The way into and out of a study or a survey: consent, the last page, withdrawal.

In between, a project's pages are the view `step(key)` of the area named after its kind.
"""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...crowd.participants import NoEntryError
from .participant_session import (
    ENTRIES,
    WITHDRAWALS,
    address,
    browser,
    holder,
    onward,
    participant_area,
    project_at,
    render_page,
    studies,
)

area = participant_area("join")
area.add_app_template_global(address)


@area.route("/join/<entry>", methods=["GET", "POST"])
def enter(entry: str) -> ResponseReturnValue:
    """The cookie is set before consent, so even a lost reply to it locks no one out."""
    project, people = project_at(entry), studies().people
    ENTRIES.count(entry)
    arrival = project.arrival(request.args.to_dict())
    consent = request.form.get("consent")
    admit = people.consent if consent == "yes" else people.returning
    try:
        person = admit(project, arrival, browser())
    except NoEntryError as why:
        return render_page("join/refused.html", project, why=str(why)), 403
    if consent == "no":
        if person:  # They agreed in another tab, so something is stored.
            return redirect(url_for(".withdraw", key=person.key), 303)
        return render_page("join/refused.html", project, why="declined")
    return onward(person.key) if person else render_page("join/consent.html", project)


@area.get("/p/<key>")
def own_page(key: str) -> ResponseReturnValue:
    """Leads to wherever they are. For someone who is done, it is the last page."""
    person = holder(key)
    if person.may_answer:
        return redirect(url_for(f"{person.project.kind}.step", key=key), 303)
    return render_page("join/last.html", person.project, participant=person)


@area.route("/p/<key>/withdraw", methods=["GET", "POST"])
def withdraw(key: str) -> ResponseReturnValue:
    person = holder(key)
    if request.method == "POST":
        WITHDRAWALS.count(key)
        studies().people.withdraw(person, forget_id="forget_id" in request.form)
        return onward(key)
    if not person.withdrawn_at:
        return render_page("join/withdraw.html", person.project, participant=person)
    if person.platform_id:
        return render_page("join/delete_id.html", person.project, participant=person)
    return onward(key)
