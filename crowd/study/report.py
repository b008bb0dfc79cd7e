"""A study's report: who took part, what they accepted, and how well the models did."""

import statistics
from collections.abc import Sequence

from ...common.report import Report, Rows
from ...common.words import count, listing
from .arms import Arm, model_words
from .design_report import add_acceptance, add_differences, add_factors, add_own_questions
from .model_report import add_models
from .power import RUNS
from .screening import Record, Screening, can_pay

SIMULATED = "Simulated participants. This is a rehearsal: no figure here comes from a real person."


def study_report(screening: Screening, power: Rows = ()) -> Report:
    """`power` has a row for each effect that was planted in a rehearsal."""
    file, analysed = screening.project.file, screening.analysed()
    report = Report(file.title)
    if screening.simulated:
        report = Report(f"Simulated rehearsal: {file.title}", SIMULATED)
    who = ": all who finished, with no one excluded for quality" if screening.everyone else ""
    report.text(
        f"{count(len(screening.records), 'participant')} consented, and the figures rest on "
        f"{len(analysed):,}{who}. The seed was {file.seed}."
    )
    for arm in file.arms.values():
        report.text(_design_words(arm, file.protocol))
    if screening.simulated:
        _add_power(report, screening, power)
    _add_participants(report, screening, [record for record, _ in analysed])
    if not analysed:
        report.text("No one can be analysed yet, so there are no figures.")
        return report
    report.text(
        "Figures below are percentages, unless they say otherwise. Low and high bound a 95% "
        "interval whose unit is the participant, since one person's answers are not independent. "
        "Intervals and p values are not adjusted for the number of comparisons."
    )
    runs = [run for _, run in analysed]
    replies = []
    if file.before or file.after:
        replies = [screening.studies.replies.of(record.person) for record, _ in analysed]
    add_acceptance(report, file, runs)
    add_factors(report, file, runs)
    add_differences(report, file, runs, replies)
    add_own_questions(report, file, runs, replies)
    add_models(report, file, analysed)
    return report


def _design_words(arm: Arm, protocol: str) -> str:
    who = f"In the condition “{arm.name}”, each" if arm.name else "Each participant"
    if own := arm.own_requests:
        requests = f"{arm.first_answers} of the study's {count(own.size, 'request')}"
    else:
        requests = f"{arm.first_answers} {arm.requests} requests"
    against = "" if arm.preference == "none" else f" against their {arm.preference} preference"
    words = f"{who} answered {requests}{against}."
    if not arm.models:
        return words
    return (
        f"{words} Under the {protocol} protocol, the models learned from {arm.questions}. The "
        f"participant then rated {count(arm.decisions_per_model, 'decision')} of each model "
        f"({listing([model_words(model) for model in arm.models])}) and {arm.repeats} of their "
        f"own{', with the reasons shown' if arm.reasons else ''}."
    )


def _add_power(report: Report, screening: Screening, power: Rows) -> None:
    if power:
        report.heading("How often this study would find the stated effects")
        report.text(
            f"The study was simulated {RUNS:,} times, with everyone analysed. An effect is found "
            "when its 95% interval excludes 0 on the right side. Effects are in percentage points "
            "of acceptance. The rest of this report shows one more such study."
        )
        report.table("Simulated power", power)
    elif any(arm.own_requests for arm in screening.project.file.arms.values()):
        report.text(
            "No effect was stated, so the simulated participants pay no heed to what your requests "
            "say. Any effect below is chance. State one with --effect."
        )


def _add_participants(report: Report, screening: Screening, analysed: Sequence[Record]) -> None:
    file, pays = screening.project.file, can_pay(screening.project)
    report.heading("Participants")
    report.text(
        "Each is counted under the first reason that applies. Far too fast is three standard "
        "deviations below the mean time for the whole study, within a condition. Hurried is a "
        "median of under "
        f"{count(file.min_seconds, 'second')} a request."
        + (" Being left out does not by itself cost anyone their pay." if pays else "")
    )
    caption = "Who is analysed, and who is due pay" if pays else "Who is analysed"
    report.table(caption, screening.outcomes())
    if file.conditions:
        report.table("Participants in each condition", screening.conditions())
    if measures := [record.measures for record in analysed if record.measures]:
        minutes = statistics.median(one.seconds for one in measures) / 60
        seconds = statistics.median(one.median_seconds for one in measures)
        report.text(
            f"The median time was {minutes:.1f} minutes, and {seconds:.1f} seconds a request."
        )
