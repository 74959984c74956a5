"""Paired differences with their intervals, grouped by what was changed."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from stagewise.figures import palette
from stagewise.figures.picture import Picture, panel, styled

Groups = Mapping[str, Mapping[str, tuple[float, float]]]

_LOOKS = list(zip(palette._IN_TURN, "osD^", strict=False))
_HEADING = 1.9  # the room above a group, in lines


@styled
def intervals_picture(
    panels: Mapping[str, Groups], *, limits: tuple[float, float], alt: str, caption: str = ""
) -> Picture:
    """One panel per title, one group per change, and in it a (mean, half-width) per problem.

    An arrowhead marks an interval that runs past `limits`.
    """
    groups = [group for one in panels.values() for group in one.values()]
    problems = list(dict.fromkeys(name for group in groups for name in group))
    if len(problems) > len(_LOOKS):
        raise ValueError(f"at most {len(_LOOKS)} problems can be drawn, not {len(problems)}")
    drawn = []
    for title, one in panels.items():
        axes = panel(5.6, title=title, xlim=limits, yticks=[], xlabel="change in test loss")
        _draw_groups(axes, one, problems)
        axes.xaxis.set_major_locator(MaxNLocator(5))
        axes.xaxis.set_major_formatter(FuncFormatter(_percent))
        axes.spines["left"].set_visible(False)
        drawn.append(axes)
    return Picture(drawn, alt, caption)


def _percent(value: float, _: int) -> str:
    return f"{value:+.0%}".replace("-", "−") if abs(value) > 1e-9 else "0"


def _draw_groups(axes: Axes, groups: Groups, problems: list[str]) -> None:
    left, right = axes.get_xlim()
    pitch = len(problems) + _HEADING
    for position, (change, group) in enumerate(groups.items()):
        top = position * pitch
        axes.axhline(top, color=palette.GRID, linewidth=0.7)
        axes.text(left, top + 0.9, change, va="center", weight="bold", size=9)
        for name, (mean, half) in group.items():
            colour, shape = _LOOKS[problems.index(name)]
            level = top + _HEADING + problems.index(name)
            ends = np.clip([mean - half, mean + half], left, right)
            axes.plot(ends, [level, level], color=colour, linewidth=1.3)
            axes.plot(mean, level, shape, color=colour, markersize=4.5)
            for end, arrow, beyond in [
                (left, 4, mean - half < left),
                (right, 5, mean + half > right),
            ]:
                if beyond:
                    axes.plot(end, level, marker=arrow, color=colour, markersize=5, clip_on=False)
            if position == 0:
                axes.text(right, level, name, color=colour, ha="right", va="center", size=8.5)
    axes.axvline(0, color=palette.INK, linewidth=0.8, zorder=1)
    axes.set_ylim(len(groups) * pitch, 0)
