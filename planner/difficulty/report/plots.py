"""A rating's bar charts, as SVG that can stand inside a page."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from xml.etree import ElementTree

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from planner.difficulty.results import Ending, Fall, HeroRisk, Rating
from planner.text.english import whole_percent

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

_WIDTH = 4.8
_MOST_BARS = 12
_RARE = 0.0005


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


def outcomes(rating: Rating) -> Markup:
    lead = rating.results[0]
    endings = rating.endings or (
        Ending("Heroes win", "heroes", lead.heroes_win),
        Ending("Foes win", "foes", lead.foes_win),
        Ending("Draw", "nobody", lead.draw),
    )
    shown = sorted((one for one in endings if one.share), key=lambda one: (list(COLOURS).index(one.winner), -one.share))
    figure, axes = _rows([one.name for one in shown], least_height=2.2)
    shares = [one.share for one in shown]
    bars = axes.barh(range(len(shown)), shares, 0.62, color=[COLOURS[one.winner] for one in shown])
    axes.bar_label(bars, [whole_percent(share) for share in shares], padding=4)
    axes.set(xlim=(0, max(shares) * 1.18), xticks=[])
    axes.spines["bottom"].set_visible(False)
    return inline(figure, "outcomes", ", ".join(f"{one.name} {whole_percent(one.share)}" for one in shown))


def lengths(rating: Rating) -> Markup:
    shown = {rounds: share for rounds, share in rating.lengths.items() if share >= _RARE}
    figure = Figure((_WIDTH, 2.2), layout="constrained")
    axes = figure.add_subplot()
    axes.bar(list(shown), list(shown.values()), 0.8, color=FAINT)
    axes.set(xlabel="Round in which the fight ends", xlim=(max(min(shown) - 1.5, 0.3), max(shown) + 1.5))
    axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
    _in_percent(axes, "y")
    return inline(figure, "lengths", f"Fights most often end in round {max(shown, key=lambda rounds: shown[rounds])}")


def risks(party: Sequence[HeroRisk]) -> Markup:
    shown = sorted(party, key=lambda hero: -hero.dies)[:_MOST_BARS]
    figure, axes = _rows([hero.name for hero in shown], width=2 * _WIDTH)
    axes.barh(range(len(shown)), [hero.dies for hero in shown], 0.62, color=COLOURS["heroes"])
    lows, highs = zip(*(hero.interval for hero in shown), strict=True)
    axes.hlines(range(len(shown)), lows, highs, INK, linewidth=1.2)
    for slot, hero in enumerate(shown):
        axes.annotate(whole_percent(hero.dies), (highs[slot], slot), (5, 0), textcoords="offset points", va="center")
    axes.set(xlim=(0, max(max(highs) * 1.08, 0.05)), xlabel="Chance of dying, with its 95% interval")
    _in_percent(axes, "x")
    return inline(figure, "risks", ", ".join(f"{hero.name} dies in {whole_percent(hero.dies)}" for hero in shown))


def falls_by_spot(falls: Sequence[Fall]) -> Markup:
    ranked = sorted(falls, key=lambda fall: -fall.heroes - fall.foes)
    shown, rest = ranked[:_MOST_BARS], ranked[_MOST_BARS:]
    if rest:
        shown.append(Fall("elsewhere", sum(fall.heroes for fall in rest), sum(fall.foes for fall in rest)))
    figure, axes = _rows([fall.place for fall in shown], width=2 * _WIDTH)
    heroes, slots = [fall.heroes for fall in shown], range(len(shown))
    axes.barh(slots, heroes, 0.62, color=COLOURS["heroes"], label="Heroes")
    axes.barh(slots, [fall.foes for fall in shown], 0.62, heroes, color=COLOURS["foes"], label="Foes")
    axes.set_xlabel("Creatures that fall there in an average fight")
    axes.grid(axis="x")
    figure.legend(loc="outside right upper", frameon=False)
    return inline(figure, "falls", f"Most fall at {shown[0].place}")


def _rows(names: list[str], width: float = _WIDTH, least_height: float = 0) -> tuple[Figure, Axes]:
    """Axes with a row for each name, from the top."""
    figure = Figure((width, max(0.6 + 0.3 * len(names), least_height)), layout="constrained")
    axes = figure.add_subplot()
    axes.set_yticks(range(len(names)), [label(name) for name in names])
    spare = max(4 - len(names), 0) / 2 if least_height else 0
    axes.set_ylim(len(names) - 0.5 + spare, -0.5 - spare)
    return figure, axes


def _in_percent(axes: Axes, which: str) -> None:
    axis = axes.xaxis if which == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(PercentFormatter(1, 0))
    axis.grid(True)
