"""Matplotlib panels as inline SVG, so that they follow dark mode and stack on a phone."""

import hashlib
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from html import escape
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from stagewise.figures import palette
from stagewise.figures._lettering import AnyScriptCanvas
from stagewise.figures._slim import slim

_Arguments = ParamSpec("_Arguments")
_PIXELS_PER_INCH = 96
_STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "text.color": palette.INK,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.labelcolor": palette.MUTED,
    "axes.edgecolor": palette.MUTED,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=palette._IN_TURN),
    "xtick.color": palette.MUTED,
    "ytick.color": palette.MUTED,
    "grid.color": palette.GRID,
    "patch.edgecolor": palette.INK,
    "lines.linewidth": 1.8,
    "legend.frameon": False,
    "svg.hashsalt": "stagewise",
}


def panel(height: float = 2.9, width: float = 3.7, **settings: Any) -> Axes:
    """One set of axes. Two of the default width fill the text column, and one fills a phone."""
    axes = Figure(figsize=(width, height), layout="constrained").add_subplot()
    axes.set(**settings)
    return axes


@dataclass(frozen=True, repr=False)
class Picture:
    """Panels side by side. `alt` says what they show, and `caption` what they claim."""

    panels: list[Axes]
    alt: str
    caption: str = ""

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        caption = f"<figcaption>{escape(self.caption)}</figcaption>" if self.caption else ""
        return (
            f'<figure class="sw-picture tex2jax_ignore"><style>{palette.css_variables()}</style>'
            f'<div role="img" aria-label="{escape(self.alt)}" '
            'style="display:flex;flex-wrap:wrap;justify-content:center;gap:8px 16px">'
            f"{''.join(map(_inline_svg, self.panels))}</div>{caption}</figure>"
        )


def styled(draw: Callable[_Arguments, Picture]) -> Callable[_Arguments, Picture]:
    """Draw in the book's style, leaving the reader's own matplotlib settings alone."""

    @wraps(draw)
    def in_style(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Picture:
        with mpl.rc_context(_STYLE):
            return draw(*args, **kwargs)

    return in_style


def _inline_svg(axes: Axes) -> str:
    figure, file = axes.figure, io.StringIO()
    assert isinstance(figure, Figure)
    canvas = figure.canvas
    try:
        with mpl.rc_context(_STYLE):
            AnyScriptCanvas(figure).figure.savefig(file, format="svg", transparent=True)
    finally:
        figure.set_canvas(canvas)
    svg = file.getvalue()
    # Matplotlib's style element would restyle the whole page.
    svg = re.sub(r"<(metadata|style)\b.*?</\1>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    width = figure.get_figwidth() * _PIXELS_PER_INCH
    size = f'aria-hidden="true" style="width:{width:.0f}px;max-width:100%;stroke-linejoin:round"'
    svg = slim(re.sub(r'width="[\d.]+pt" height="[\d.]+pt"', size, svg, count=1))
    for role, colour in palette.LIGHT.items():
        svg = svg.replace(f": {colour}", f": var(--sw-{role})")
    # Ids are global to the page, and matplotlib reuses them from figure to figure.
    prefix = hashlib.sha256(svg.encode()).hexdigest()[:6]
    return re.sub(r'( id="|href="#|url\(#)', rf"\1s{prefix}", svg)
