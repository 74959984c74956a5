"""One row's score, as each tree or each feature moves it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from stagewise.figures import palette
from stagewise.figures._lettering import literal
from stagewise.figures.picture import Picture, panel, styled


@styled
def waterfall_picture(scores: Sequence[float], row: int) -> Picture:
    """`scores` are f_0 to f_M for the row with this number."""
    steps, trees = np.diff(scores), np.arange(1, len(scores))
    axes = panel(width=4.4, xlabel="tree", ylabel="score")
    axes.use_sticky_edges = False
    colours = np.where(steps > 0, palette.POSITIVE, palette.NEGATIVE)
    axes.bar(trees, steps, bottom=scores[:-1], color=list(colours))
    axes.axhline(scores[0], color=palette.MUTED, linestyle=":", linewidth=1)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    caption = f"Row {row} starts at {scores[0]:z.4g}, and its leaves bring it to {scores[-1]:z.4g}."
    alt = "A staircase of bars, one for each tree, from the starting score to the final one."
    return Picture([axes], alt, caption.replace(" -", " −"))


@styled
def credit_picture(
    base: float, credits: Sequence[tuple[str, float]], score: float, row: int
) -> Picture:
    """`credits` are the largest Shapley values of the row with this number, by feature."""
    names, values = zip(*credits, strict=True)
    axes = panel(width=4.4, xlabel="contribution to the score")
    colours = [palette.POSITIVE if value > 0 else palette.NEGATIVE for value in values]
    labels = [literal(name[:24]) for name in names]
    axes.barh(-np.arange(len(values)), values, color=colours, tick_label=labels)
    caption = f"The features bring row {row} from a base value of {base:z.4g} to {score:z.4g}."
    alt = "A bar for each feature, as long as its contribution to the score."
    return Picture([axes], alt, caption.replace(" -", " −"))
