"""The regions that greedy splitting finds on two features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from stagewise.core.ensemble import fit
from stagewise.core.losses import Squared
from stagewise.core.rules import Gradient
from stagewise.core.tree import Array, Tree
from stagewise.datasets import Dataset
from stagewise.figures import palette
from stagewise.figures._lettering import literal
from stagewise.figures._plane import boxes_in_view
from stagewise.figures.picture import Picture, panel, styled

_MOST_ROWS_TO_NUMBER = 20


def _greedy_tree(data: Dataset, leaves: int) -> Tree:
    return fit(data.X, data.y, Gradient(Squared()), leaves=leaves, start=0).trees[0]


def _squared_error(data: Dataset, tree: Tree) -> float:
    return float(np.sum((data.y - tree.predict(data.X)) ** 2))


def _frame(data: Dataset) -> Array:
    """Each feature's range, with a margin for the markers and the regions' names."""
    margin = (0.14 if len(data.y) <= _MOST_ROWS_TO_NUMBER else 0.07) * np.ptp(data.X, axis=0)
    return np.transpose([data.X.min(axis=0) - margin, data.X.max(axis=0) + margin])


@styled
def partition_picture(
    *datasets: Dataset, leaves: int = 4, alt: str = "", caption: str = ""
) -> Picture:
    """A panel for each data set: its rows, and a greedy least-squares tree's regions."""
    if not datasets or any(data.X.shape[1] != 2 for data in datasets):
        raise ValueError("give at least one data set, each with two features")
    trees = [_greedy_tree(data, leaves) for data in datasets]
    pairs = list(zip(datasets, trees, strict=True))
    errors = " and ".join(f"{_squared_error(data, t):.2f} on {data.name}" for data, t in pairs)
    return Picture(
        [_regions(data, tree, 3.7 if len(pairs) < 3 else 2.45) for data, tree in pairs],
        alt or "Rows on two features, divided into rectangles, each shaded by its mean.",
        caption
        or f"With at most {leaves} leaves, greedy splitting leaves a squared error of {errors}.",
    )


def _regions(data: Dataset, tree: Tree, width: float) -> Axes:
    frame, (title, across, up) = _frame(data), map(literal, (data.name, *data.feature_names))
    axes = panel(min(3.3, width + 0.1), width, title=title, xlabel=across, ylabel=up)
    axes.set(xlim=frame[0], ylim=frame[1])
    is_numbered = not data.is_classification and len(data.y) <= _MOST_ROWS_TO_NUMBER
    centre = 0.0 if data.is_classification else data.y.mean()
    reach = np.abs(data.y - centre).max() or 1
    regions = zip(tree.leaves(), boxes_in_view(axes, tree), strict=True)
    for j, (leaf, ((left, right), (bottom, top))) in enumerate(regions, start=1):
        colour = palette.POSITIVE if leaf.value > centre else palette.NEGATIVE
        fill = (colour, 0.25 * min(1, abs(leaf.value - centre) / reach))
        size = (right - left, top - bottom)
        axes.add_patch(Rectangle((left, bottom), *size, facecolor=fill, edgecolor=palette.INK))
        if is_numbered:
            name = f"$R_{j}$: {leaf.value:.3g}"
            axes.annotate(
                name, ((left + right) / 2, top), (0, -12), textcoords="offset points", ha="center"
            )
    for rows, shape, colour in [
        (data.y > centre, "o", palette.POSITIVE),
        (data.y <= centre, "s", palette.NEGATIVE),
    ]:
        axes.plot(*data.X[rows].T, shape, color=colour, markersize=5)
    if is_numbered:
        for point, target in zip(data.X, data.y, strict=True):
            axes.annotate(f"{target:.3g}", point, (5, -3), textcoords="offset points")
    return axes
