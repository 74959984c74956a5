"""Small trees drawn as diagrams, beside their regions or with their rows' sums."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from stagewise.core.categories import CategorySplit
from stagewise.core.ensemble import Ensemble
from stagewise.core.tree import Array, Split, Tree
from stagewise.datasets import Dataset
from stagewise.figures._lettering import literal
from stagewise.figures._plane import boxes_in_view, data_panel, draw_data
from stagewise.figures.palette import ACCENT, INK, MUTED, NEGATIVE, PAPER, POSITIVE
from stagewise.figures.picture import Picture, panel, styled

_LINE = 0.18  # the height of a line of text, in inches
_LEVEL = 4 * _LINE
_MOST_WORDS = 3


def signed(value: float, digits: int = 3) -> str:
    """A number with its sign, and with no trailing zeros."""
    return f"{round(value, digits):+zg}".replace("-", "−")


def draw_tree(
    axes: Axes,
    tree: Tree,
    names: Sequence[str],
    leaves: Sequence[str],
    followed: Array | None = None,
    words: Mapping[int, Sequence[str]] | None = None,
) -> None:
    """Draw down from y = 0, in inches, with leaf j at x = j.

    `followed` is a row to trace, and `words` name each feature's categories, by its position.
    """
    ends = tree.leaves()
    bottom = -_LEVEL * _depth(tree)

    def draw(node: Tree, y: float, is_traced: bool) -> tuple[float, float]:
        if node.split is None:
            x, y = float(ends.index(node)), bottom
            text, colour = leaves[ends.index(node)], _colour(node)
        else:
            feature = node.split.feature
            goes_left = followed is not None and node.split.goes_left(followed[[feature]])[0]
            traced = [is_traced and goes_left, is_traced and not goes_left]
            below = [draw(node.children[side], y - _LEVEL, traced[side]) for side in (0, 1)]
            x = (below[0][0] + below[1][0]) / 2
            for (to_x, to_y), answer, on in zip(below, ("yes", "no"), traced, strict=True):
                axes.plot([x, to_x], [y, to_y], color=ACCENT if on else MUTED, lw=3 if on else 0.9)
                plain = {"fc": PAPER, "ec": "none", "pad": 1}
                middle = ((x + to_x) / 2, (y + to_y) / 2)
                axes.text(*middle, answer, ha="center", va="center", color=MUTED, bbox=plain)
            text, colour = _question(node.split, names, words or {}), INK
        edge = {"ec": ACCENT, "lw": 2} if is_traced else {"ec": colour, "lw": 0.9}
        box = {"boxstyle": "round,pad=0.35", "fc": PAPER} | edge
        axes.text(x, y, text, ha="center", va="center", color=colour, bbox=box)
        return x, y

    draw(tree, 0, followed is not None)
    axes.set_xlim(-0.55, len(ends) - 0.45)
    axes.set_axis_off()


def tree_panel(tree: Tree, data: Dataset, title: str) -> Axes:
    """A tree on a reader's data, as large as it needs to be."""
    leaves, height = tree.leaves(), _LEVEL * _depth(tree)
    axes = panel(height + 0.9, max(3.0, 0.95 * len(leaves)), title=title)
    axes.set_ylim(-height - 0.25, 0.3)
    names = [literal(name[:18]) for name in data.feature_names]
    draw_tree(axes, tree, names, [signed(leaf.value) for leaf in leaves], words=data.categories)
    return axes


@styled
def tree_and_regions_picture(
    tree: Tree, data: Dataset, leaves: Sequence[str], *, alt: str, caption: str
) -> Picture:
    """One tree twice: as questions, and as regions around the rows. `leaves` are their labels."""
    diagram = panel(2.2, 2.9, title="As a tree", ylim=(-_LEVEL * _depth(tree) - 0.4, 0.4))
    draw_tree(diagram, tree, data.feature_names, leaves)
    plane = data_panel(data, 1, "As regions")
    plane.set(ylim=np.add(plane.get_ylim(), [0, 0.4]), xticks=np.unique(data.X[:, 0]))
    for leaf, box, label in zip(tree.leaves(), boxes_in_view(plane, tree), leaves, strict=True):
        (left, right), (low, high) = box
        colour, top = _colour(leaf), ((left + right) / 2, high)
        fill = (colour, 0.11)
        plane.add_patch(Rectangle((left, low), right - left, high - low, fc=fill, ec=MUTED))
        plane.annotate(label, top, (0, -14), textcoords="offset points", ha="center", color=colour)
    if data.is_classification:
        draw_data(plane, data)
    else:
        plane.plot(*data.X.T, "o", color=MUTED, markersize=4)
        for place, target in zip(data.X, data.y, strict=True):
            plane.annotate(f"{target:g}", place, (5, -3), textcoords="offset points")
    return Picture([diagram, plane], alt, caption)


@styled
def added_trees_picture(
    model: Ensemble, data: Dataset, row: int, *, alt: str, caption: str
) -> Picture:
    """A panel per tree, with one row's way through it and that row's score so far."""
    panels, followed, sum_so_far = [], data.X[row], f"{model.start:g}"
    staged = model.staged_scores(data.X[[row]])
    for m, (tree, [score]) in enumerate(zip(model.trees, staged, strict=True), start=1):
        bottom = -_LEVEL * _depth(tree)
        axes = panel(1.1 - bottom, 3.2, title=f"Tree {m}", ylim=(bottom - 0.6, 0.2))
        values = [signed(leaf.value) for leaf in tree.leaves()]
        draw_tree(axes, tree, data.feature_names, values, followed)
        step = signed(tree.predict(followed[None])[0])
        sum_so_far += f" {step[0]} {step[1:]}"
        text = f"$f_{m}$ = {sum_so_far} = {signed(score).lstrip('+')}"
        axes.text((len(values) - 1) / 2, bottom - 0.5, text, ha="center", color=ACCENT)
        panels.append(axes)
    return Picture(panels, alt, caption)


@styled
def structure_picture(
    models: Sequence[Ensemble], data: Dataset, *, alt: str, caption: str
) -> Picture:
    """A panel per model's first tree: each row's g and h under its leaf, summed and scored."""
    panels = []
    for model in models:
        first = next(model.replay(data.X, data.y))
        tree, (g, h) = first.tree, first.statistics
        groups = [rows for _, rows in tree.partition(data.X)]
        costs = [float(model.rule.cost(*leaf.sums)) for leaf in tree.leaves()]
        top = -_LEVEL * _depth(tree) - 2 * _LINE
        rule = top - _LINE * (max(map(len, groups)) + 0.6)
        bottom = rule - 4.6 * _LINE
        axes = panel(0.55 - bottom, title=f"{len(groups)} leaves", ylim=(bottom, 0.2))
        names = [f"$R_{j}$" for j in range(1, len(groups) + 1)]
        draw_tree(axes, tree, data.feature_names, names)
        for j, (rows, cost) in enumerate(zip(groups, costs, strict=True)):
            _write_line(axes, j, top, ["row", "$g$", "$h$"], MUTED)
            for line, row in enumerate(rows, start=1):
                texts = [f"{row + 1}", signed(g[row]), f"{h[row]:g}"]
                _write_line(axes, j, top - line * _LINE, texts, INK)
            axes.plot([j - 0.42, j + 0.42], [rule, rule], color=MUTED, lw=0.7)
            sums = ["$G$, $H$", signed(g[rows].sum()), f"{h[rows].sum():g}"]
            _write_line(axes, j, rule - 0.8 * _LINE, sums, INK)
            text = f"cost {cost:z.2f}".replace("-", "−")
            axes.text(j, rule - 2.2 * _LINE, text, ha="center", va="center", color=ACCENT)
        total = f"structure score {signed(sum(costs), 2)} + {len(groups)}κ"
        axes.text((len(groups) - 1) / 2, rule - 4.2 * _LINE, total, ha="center", weight="bold")
        panels.append(axes)
    return Picture(panels, alt, caption)


def _question(split: Split, names: Sequence[str], words: Mapping[int, Sequence[str]]) -> str:
    name = names[split.feature]
    if not isinstance(split, CategorySplit):
        return f"{name} < {split.threshold:g}?"
    left = [word for k, word in enumerate(words.get(split.feature, ())) if k not in split.right]
    return literal(" or ".join(left) + "?") if 0 < len(left) <= _MOST_WORDS else f"which {name}?"


def _write_line(axes: Axes, x: float, y: float, texts: Sequence[str], colour: str) -> None:
    for text, points in zip(texts, (-8, 18, 32), strict=True):
        axes.annotate(
            text, (x, y), (points, 0), textcoords="offset points", ha="right", va="center"
        ).set_color(colour)


def _colour(leaf: Tree) -> str:
    return POSITIVE if leaf.value > 0 else NEGATIVE


def _depth(tree: Tree) -> int:
    return max((1 + _depth(child) for child in tree.children), default=0)
