"""What the pictures of one or two features share: the axes, the rows, and a tree's boxes."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from stagewise.core.tree import Array, Tree
from stagewise.datasets import Dataset
from stagewise.figures._lettering import literal
from stagewise.figures.palette import MUTED, NEGATIVE, PAPER, POSITIVE
from stagewise.figures.picture import panel

SMALLEST_AREA = 4  # in square points
_MOST_NUMBERED_ROWS = 12


def is_curve(data: Dataset) -> bool:
    return data.X.shape[1] == 1 and not data.is_classification


def usual_area(data: Dataset) -> float:
    return float(np.clip(1200 / len(data.y), 6, 50))


def row_places(data: Dataset, heights: Array) -> Array:
    return data.X if data.X.shape[1] == 2 else np.column_stack([data.X, heights])


def padded(values: Array) -> tuple[float, float]:
    margin = 0.14 * np.ptp(values) or 1.0
    return values.min() - margin, values.max() + margin


def data_panel(data: Dataset, count: int, title: str) -> Axes:
    if data.X.shape[1] > 2:
        raise ValueError(f"a picture has room for one or two features, not {data.X.shape[1]}")
    height, width = (2.55, 2.45) if count > 2 else (3.0, 3.7)
    across, up = row_places(data, data.y).T
    axes = panel(height, width, title=title, xlim=padded(across), ylim=padded(up))
    for axis, name in zip((axes.xaxis, axes.yaxis), (*data.feature_names, "y"), strict=False):
        axis.set_label_text(literal(name))
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    return axes


def draw_data(axes: Axes, data: Dataset) -> None:
    places, areas = row_places(data, data.y), np.full(len(data.y), usual_area(data))
    if is_curve(data):
        axes.scatter(data.X[:, 0], data.y, s=0.6 * areas, color=MUTED, linewidths=0, zorder=3)
        number_rows(axes, places, areas)
    elif data.is_classification:
        draw_rows(axes, places, data.y > 0, areas)
    else:
        sizes = np.abs(data.y) / (np.abs(data.y).mean() or 1.0)
        draw_rows(axes, places, data.y > 0, np.maximum(areas * sizes, SMALLEST_AREA))


def draw_rows(axes: Axes, places: Array, positive: np.ndarray, areas: Array) -> None:
    # Matplotlib's size is the area of a marker's bounding square.
    looks = [(positive, "o", POSITIVE, 4 / np.pi), (~positive, "s", NEGATIVE, 1.0)]
    for rows, shape, colour, bounding in looks:
        x, y = places[rows].T
        axes.scatter(x, y, bounding * areas[rows], colour, marker=shape, ec=PAPER, lw=0.5, zorder=3)
    number_rows(axes, places, areas)


def number_rows(axes: Axes, places: Array, areas: Array) -> None:
    if len(places) > _MOST_NUMBERED_ROWS:
        return
    for place in np.unique(places, axis=0):
        rows = np.flatnonzero((places == place).all(axis=1))
        offset = (0.56 * np.sqrt(areas[rows].max()) + 2, 0)
        text = ", ".join(map(str, rows + 1))
        axes.annotate(text, place, offset, textcoords="offset points", va="center", size=8)


def boxes_in_view(axes: Axes, tree: Tree) -> list[Array]:
    """Each leaf's ends across and up, cut off at the axes' limits."""
    view = np.array([axes.get_xlim(), axes.get_ylim()])
    return [np.clip(box, view[:, :1], view[:, 1:]) for box in tree.boxes(2)]


def clearest_spot(axes: Axes, box: Array, taken: Array) -> Array:
    """The place in a box that is furthest from everything already drawn."""
    span = np.ptp([axes.get_xlim(), axes.get_ylim()], axis=1)
    inset = np.minimum(0.1 * span, np.ptp(box, axis=1) / 2)
    spots = np.array(list(product(*np.linspace(box[:, 0] + inset, box[:, 1] - inset, 11).T)))
    room = np.abs((spots[:, None] - taken) / span).max(axis=2).min(axis=1)
    return spots[room.argmax()]
