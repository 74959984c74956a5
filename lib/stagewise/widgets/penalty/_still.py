"""The loss's contour where it touches the penalty's ball, beside the coefficients' paths."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from stagewise.core.tree import Array
from stagewise.figures import palette
from stagewise.figures.penalties import path_picture
from stagewise.figures.picture import Picture, panel, styled

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


@styled
def penalty_picture(content: dict[str, Any], penalty: str, notch: int) -> Picture:
    path = content["paths"][penalty]
    key, symbol = ("l2", "λ") if penalty == "ridge" else ("l1", "α")
    strengths, coefficients = (np.array([point[name] for point in path]) for name in (key, "b"))
    alt = f"Two coefficients against the strength of the {penalty} penalty."
    paths = path_picture(
        strengths, coefficients, ["$b_1$", "$b_2$"], xlabel=f"strength {symbol}", alt=alt
    )
    plane = _plane(np.array(content["curvature"]), coefficients[0], path[notch])
    plane.set_title(f"At {symbol} = {strengths[notch]:g}")
    return Picture(
        [plane, *paths.panels],
        f"A contour of the loss touches the penalty's ball. {alt}",
        "The best point is where the contour touches the ball. Ridge never brings a coefficient "
        "to zero. The other two penalties do.",
    )


def _plane(curvature: Array, free: Array, point: dict[str, Any]) -> Axes:
    axes = panel(xlabel="$b_1$", ylabel="$b_2$", aspect="equal", adjustable="datalim")
    best, l1, l2 = np.array(point["b"]), point["l1"], point["l2"]
    if charge := l1 * np.abs(best).sum() + l2 * (best @ best) / 2:
        # In each direction, the r at which slope * r + l2 * r² / 2 reaches the charge.
        slope = l1 * np.abs(_DIRECTIONS).sum(axis=1)
        radii = 2 * charge / (slope + np.sqrt(slope**2 + 2 * l2 * charge))
        axes.fill(*(radii * _DIRECTIONS.T), fc=(palette.SECOND, 0.15), ec=palette.SECOND)
    rise = (best - free) @ curvature @ (best - free)
    radii = np.sqrt(rise / ((_DIRECTIONS @ curvature) * _DIRECTIONS).sum(axis=1))
    axes.plot(*(free[:, None] + radii * _DIRECTIONS.T), color=palette.ACCENT)
    axes.plot(*free, "+", color=palette.ACCENT, label="no penalty")
    axes.plot(*best, "o", color=palette.INK, markersize=5, label="the best point")
    for line in (axes.axhline, axes.axvline):
        line(0, color=palette.GRID, linewidth=1, zorder=0)
    axes.legend(loc="lower right", handletextpad=0, borderaxespad=0)
    return axes
