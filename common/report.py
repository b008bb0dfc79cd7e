"""Self-contained HTML reports: text, tables, and charts with their tables beside them."""

import base64
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, FileSystemLoader

from .files import writing
from .words import figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Rows = Sequence[Mapping[str, object]]
COLOURS = ["#0f6b63", "#c2571a", "#3b5bb5", "#9a3c86", "#8a7500", "#5c6670"]
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True
)
TEMPLATES.filters["figure"] = figure


def new_axes(width: float = 5.6, height: float = 3.4) -> "Axes":
    """Axes in the house style. They use no global state, so threads may draw at once."""
    from matplotlib.figure import Figure

    axes = Figure((width, height), layout="constrained").subplots()
    axes.set_prop_cycle(color=COLOURS)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.set_axisbelow(True)
    return axes


def to_svg(axes: "Axes") -> bytes:
    stream = io.BytesIO()
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    axes.figure.figure.savefig(stream, format="svg", metadata=metadata)
    return stream.getvalue()


class Report:
    """A page built from the top down. `banner` marks all of it, as in "Simulated people"."""

    def __init__(self, title: str, banner: str = "") -> None:
        self.title, self.banner = title, banner
        self._blocks: list[dict[str, Any]] = []

    def heading(self, text: str) -> None:
        self._blocks.append({"heading": text})

    def text(self, text: str) -> None:
        self._blocks.append({"text": text})

    def table(self, caption: str, rows: Rows) -> None:
        self._blocks.append({"caption": caption, "rows": rows})

    @contextmanager
    def chart(self, caption: str, rows: Rows) -> Iterator["Axes"]:
        """Draw on the axes; `rows` are the same figures as a table."""
        axes = new_axes()
        yield axes
        image = base64.b64encode(to_svg(axes)).decode()
        self._blocks.append({"caption": caption, "rows": rows, "image": image})

    def html(self) -> str:
        return TEMPLATES.get_template("report.html").render(report=self, blocks=self._blocks)

    def save(self, path: str | Path) -> None:
        with writing(path) as stream:
            stream.write(self.html())
