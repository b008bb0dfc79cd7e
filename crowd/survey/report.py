"""A survey's results as one self-contained page."""

from ...common.report import Report
from ...common.tables import table_text
from ...common.words import count
from ..charts import draw_intervals, numbered
from .file import Question
from .results import COLUMNS, EVERYONE, MIN_GROUP, Results, Row

PROVISIONAL = (
    "Provisional, and for the broker alone. Beside a later report it would give away the people "
    "who answered in between."
)
TOO_FEW = f"Fewer than {MIN_GROUP} people answered, which is too few to hide in. Nothing is shown."
AXIS_LABELS = {"rating": "Mean", "yes_no": "Share who say yes, %", "choice": "Share, %"}
NOTES = [
    "“Everyone” is unbiased for the people who answered, whatever levels they chose. Its 95% "
    "interval allows for the noise. The interval “as a random sample” is for a wider population, "
    "and holds only if they were drawn from it at random.",
    "Noise can carry an estimate beyond its scale, such as a share below 0%. It is left there, "
    "since cutting it off would bias it.",
    f"A level is shown only if at least {MIN_GROUP} people chose it, and if the levels that are "
    f"left out hold at least {MIN_GROUP} together. If fewer than {MIN_GROUP} chose no noise, the "
    "server added some for them.",
    "The precision-weighted estimate combines the levels shown, and trusts those with less noise "
    "more. Its interval is narrower, but it misleads if people who want more privacy think "
    "differently.",
]


def readable(results: Results, question: Question, main: bool) -> list[Row]:
    """A question's estimates, formatted for a table. With `main`, only those for everyone."""
    number = ("{:.2f}" if question.type == "rating" else "{:.1%}").format
    heading = {"rating": "mean", "yes_no": "yes", "choice": "share"}[question.type]
    rows = []
    for row in _rows(results, question, main):
        shown = {"answer": row["figure"]} if question.type == "choice" else {}
        if not main:
            shown |= {"estimate": row["estimate"], "people": row["people"]}
        shown[heading] = number(row["value"])
        shown["95% interval"] = f"{number(row['low'])} to {number(row['high'])}"
        rows.append(shown)
    return rows


def build_report(results: Results) -> Report:
    file = results.file
    report = Report(file.title, "" if results.closed else PROVISIONAL)
    report.text(f"{count(results.answered, 'person', 'people')} answered.")
    if not results.rows:
        report.text(TOO_FEW)
        return report
    for question in file.questions:
        report.heading(question.text)
        _add_question(report, results, question)
    report.heading("How to read this")
    for note in NOTES:
        report.text(note)
    levels = [
        {"level": level.name, "epsilon per question": level.epsilon, "pay": file.money(level.cents)}
        for level in file.levels
    ]
    report.table("The levels on offer", levels)
    if file.noise == "gaussian":
        report.text(f"Ratings got Gaussian noise, with δ = {file.delta:g} each.")
    return report


def closing_words(results: Results) -> str:
    """What to tell the broker who has just closed a survey."""
    answered = f"The survey is closed. {count(results.answered, 'person', 'people')} answered."
    return f"{answered} {'The surveyor’s link shows the results.' if results.rows else TOO_FEW}"


def as_file(results: Results, ending: str) -> str:
    """The report as `html`, or its figures as `csv`."""
    return build_report(results).html() if ending == "html" else table_text(results.rows, COLUMNS)


def _add_question(report: Report, results: Results, question: Question) -> None:
    """A choice is drawn by answer, and any other question by kind of estimate."""
    by_answer = question.type == "choice"
    rows = _rows(results, question, main=by_answer)
    scale = 1 if question.type == "rating" else 100
    caption = "Everyone who answered" if by_answer else "All estimates"
    labels = [row["figure" if by_answer else "estimate"] for row in rows]
    estimates = [[scale * row[key] for key in ("value", "low", "high")] for row in rows]
    with report.chart(caption, numbered(readable(results, question, by_answer), labels)) as axes:
        draw_intervals(axes, labels, estimates, AXIS_LABELS[question.type])
        axes.axvspan(scale * question.values.min(), scale * question.values.max(), alpha=0.06)
    if by_answer:
        report.table("All estimates", readable(results, question, main=False))


def _rows(results: Results, question: Question, main: bool) -> list[Row]:
    rows = (row for row in results.rows if row["question"] == question.text)
    return [row for row in rows if row["estimate"] == EVERYONE or not main]
