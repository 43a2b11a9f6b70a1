"""A matplotlib figure as SVG that can stand inside a page, beside others."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree import ElementTree

from markupsafe import Markup
from matplotlib import style
from matplotlib.figure import Figure

INK, FAINT, RULE = "#22262b", "#5d6670", "#d9d6cf"
COLOURS = {"heroes": "#2a6f97", "foes": "#b5402a", "nobody": "#8d949b"}
_LONGEST_LABEL = 44
_STYLE = {
    "svg.fonttype": "none",  # The browser draws the text, so it has every script that the reader's fonts have.
    "svg.hashsalt": "foemind",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": RULE,
    "axes.labelcolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#ebe9e4",
    "xtick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


@contextmanager
def house_style() -> Iterator[None]:
    """Figures are made and turned into SVG inside this."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def label(name: str) -> str:
    """Short enough for an axis, and with nothing that XML forbids."""
    name = "".join(letter for letter in name if " " <= letter and letter not in "\ufffe\uffff")
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 5]}…{name[-4:]}"


def inline(figure: Figure, name: str, description: str) -> Markup:
    """Every id in it starts with `name`."""
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    root = ElementTree.fromstring(text.getvalue())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: value for key, value in element.items()}
        for key, mark in (("id", ""), ("href", "#"), ("clip-path", "#")):
            if key in element.attrib:
                element.set(key, element.attrib[key].replace(mark, f"{mark}{name}-", 1))
    del root.attrib["width"], root.attrib["height"]
    root.attrib |= {"role": "img", "aria-label": description}
    return Markup(ElementTree.tostring(root, encoding="unicode"))
