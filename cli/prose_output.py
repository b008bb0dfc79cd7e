"""A prose policy's report in the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator

import click

from ..assistant.policy_report import PolicyReport
from ..policies.details import Quote
from ..policies.prose.choices import Choice
from .output import printable

MAX_WIDTH = 100
WAYS = {"opt_out": "To opt out", "delete": "To have your data deleted"}


def print_reports(reports: Iterable[PolicyReport]) -> None:
    for number, report in enumerate(reports):
        if number:
            click.echo()
        _print_report(report)


def _print_report(report: PolicyReport) -> None:
    click.secho(printable(f"{report.service}: {report.verdict}. {report.summary}"), bold=True)
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH)
    for level, line in _lines(report):
        words, indent = printable(line), "  " * level
        if sys.stdout.isatty():  # In a file, each quote stays on one line.
            words = textwrap.fill(
                words, width - len(indent), break_long_words=False, break_on_hyphens=False
            )
        click.echo(("" if level else "\n") + textwrap.indent(words, indent))


def _lines(report: PolicyReport) -> Iterator[tuple[int, str]]:
    """Each line after its level of indentation."""
    if report.caveat:
        yield 0, report.caveat
    for finding in report.findings:
        yield 0, finding.title
        yield from ((1, _quoted(report, quote)) for quote in finding.quotes)
        yield from ((1, doubt) for doubt in finding.doubts)
        if finding.opt_out:
            yield 1, f"To opt out: {_way(report, finding.opt_out)}"
    if report.changes.worse:
        yield 0, "Worse than the version before"
    for worsening in report.changes.worse:
        yield 1, worsening.summary
        is_added = worsening.kind == "added"
        yield 2, _quoted(report, worsening.quote) if is_added else f"“{worsening.quote.text}”"
    shown = [finding.opt_out for finding in report.findings]
    for kind, title in WAYS.items():
        for choice in report.choices(kind)[:1]:
            if choice not in shown:
                yield 0, title
                yield 1, _way(report, choice)
    if report.verdict == "ask" and not report.confirmed:
        yield 0, "A machine's reading can miss things, so Leeway accepts none until you confirm it."
        yield 0, "To do so, run `leeway serve` and open Check a policy, then Written policies."


def _quoted(report: PolicyReport, quote: Quote) -> str:
    lead_in = report.lead_in(quote)
    return f"“{lead_in} … {quote.text}”" if lead_in else f"“{quote.text}”"


def _way(report: PolicyReport, choice: Choice) -> str:
    words = report.words_of(choice)
    return " ".join([f"“{words}”", *(link for link in choice.links if link not in words)])
