"""Labels in any script. Matplotlib's font lacks most, so the browser is left to draw those."""

import io
import unicodedata
from typing import Any

import matplotlib as mpl
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.font_manager import FontProperties, findfont, get_font

_POINTS_PER_INCH = 72


def literal(text: str) -> str:
    """A reader's name, which matplotlib must not set as mathematics between its dollar signs."""
    return text.replace("$", r"\$")


def _needs_browser(letter: str, font: FontProperties) -> bool:
    """Whether the font lacks it, or it runs from right to left, which matplotlib may not know."""
    is_missing = get_font(findfont(font)).get_char_index(ord(letter)) == 0
    return is_missing or unicodedata.bidirectional(letter) in ("R", "AL")


def _measurable(letter: str, font: FontProperties) -> str:
    """Something in matplotlib's font that is at least as wide as a browser will draw this."""
    if not _needs_browser(letter, font):
        return letter
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return ""
    return "n" if unicodedata.bidirectional(letter) in ("R", "AL") else "@"  # one em


class _Renderer(RendererSVG):
    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        measurable = "".join(_measurable(letter, prop) for letter in s)
        return super().get_text_width_height_descent(measurable, prop, ismath)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: FontProperties, *rest: Any, **named: Any
    ) -> None:
        as_text = any(_needs_browser(letter, prop) for letter in s)
        with mpl.rc_context({"svg.fonttype": "none" if as_text else "path"}):
            super().draw_text(gc, x, y, s, prop, *rest, **named)


class AnyScriptCanvas(FigureCanvasSVG):
    def print_svg(self, filename: Any, **_: Any) -> None:
        figure = self.figure
        (width, height), dpi = figure.get_size_inches(), figure.dpi
        figure.dpi = _POINTS_PER_INCH
        # The layout is first tried out on a file of bytes, which is thrown away.
        file = filename if isinstance(filename, io.TextIOBase) else io.StringIO()
        vector = _Renderer(width * figure.dpi, height * figure.dpi, file, image_dpi=dpi)
        figure.draw(MixedModeRenderer(figure, width, height, dpi, vector))  # type: ignore[arg-type]
        vector.finalize()
