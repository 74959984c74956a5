"""Categories in order, trees grown from them, and a target beside its encoding."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from stagewise.core.tree import Array, Rows, Tree
from stagewise.figures._diagrams import draw_tree
from stagewise.figures.palette import ACCENT, INK, MUTED, NEGATIVE, POSITIVE
from stagewise.figures.picture import Picture, panel, styled


@styled
def orders_picture(
    orders: Mapping[str, tuple[Sequence[int], Array]],
    words: Sequence[str],
    category: Rows,
    *,
    alt: str,
    caption: str,
    **settings: Any,
) -> Picture:
    """A panel per order of the categories and the rows' targets, with the best single cut."""
    panels = []
    for title, (order, y) in orders.items():
        place = np.argsort(order)[category]
        cuts = np.arange(len(order) - 1) + 0.5
        errors = [sum(y[s].var() * s.sum() for s in (place < cut, place > cut)) for cut in cuts]
        cut = cuts[np.argmin(errors)]
        axes = panel(title=title, xlim=(-0.5, len(order) - 0.5), **settings)
        axes.set_xticks(range(len(order)), [words[c] for c in order])
        axes.axvline(cut, color=INK, linewidth=1, linestyle="--")
        for rows, ends in [(place < cut, (-0.5, cut)), (place > cut, (cut, len(order) - 0.5))]:
            colour = POSITIVE if y[rows].mean() > y.mean() else NEGATIVE
            axes.axvspan(*ends, fc=colour, alpha=0.09, lw=0)
            axes.hlines(y[rows].mean(), *ends, color=colour)
        # Equal rows stand side by side.
        twins = (place[:, None] == place) & (y[:, None] == y)
        shift = np.tril(twins).sum(axis=1) - (twins.sum(axis=1) + 1) / 2
        axes.plot(place + 0.2 * shift, y, "o", color=INK, markersize=5)
        panels.append(axes)
    return Picture(panels, alt, caption)


@styled
def nearer_leaf_picture(
    words: Sequence[str], own: Array, leaves: tuple[float, float], *, alt: str, caption: str
) -> Picture:
    """Each category at the value that it would get alone, joined to the nearer leaf."""
    axes = panel(2.6, 4.0, xlabel="leaf value", yticks=[], ylim=(-0.6, len(words) + 0.4))
    middle, top = sum(leaves) / 2, len(words) - 0.3
    marks = zip([*leaves, middle], [r"$\gamma_L$", r"$\gamma_R$", "midpoint"], strict=True)
    for (at, name), colour in zip(marks, (NEGATIVE, POSITIVE, MUTED), strict=True):
        axes.vlines(at, -0.6, top, color=colour, lw=1.2, ls="--" if colour == MUTED else "-")
        axes.text(at, top + 0.15, name, color=colour, ha="center")
    for height, c in enumerate(own.argsort()):
        leaf, colour = (leaves[1], POSITIVE) if own[c] > middle else (leaves[0], NEGATIVE)
        axes.plot([own[c], leaf], [height, height], color=colour, lw=1.2)
        axes.plot(own[c], height, "o", color=INK, markersize=5)
        # A word stands on the side of its dot that is away from its leaf.
        shift, side = (0.3, "left") if own[c] > leaf else (-0.3, "right")
        axes.text(own[c] + shift, height, words[c], ha=side, va="center")
    axes.set_xlim(own.min() - 2, own.max() + 2)
    axes.spines["left"].set_visible(False)
    return Picture([axes], alt, caption)


@styled
def growth_picture(
    trees: Mapping[str, Tree],
    names: Sequence[str],
    words: Mapping[int, Sequence[str]],
    X: Array,
    y: Array,
    *,
    alt: str,
    caption: str,
) -> Picture:
    """A panel per tree, with the targets in each leaf."""
    panels = []
    for title, tree in trees.items():
        gain = sum(node.split.gain for node in tree.nodes() if node.split)
        axes = panel(3.0, title=f"{title}: gains {gain:.1f} in all", ylim=(-2.55, 0.25))
        leaves = ["\n".join(f"{t:g} cm" for t in np.sort(y[rows])) for _, rows in tree.partition(X)]
        draw_tree(axes, tree, names, leaves, words=words)
        panels.append(axes)
    return Picture(panels, alt, caption)


@styled
def leak_picture(panels: Mapping[str, tuple[Array, Array]], *, alt: str, caption: str) -> Picture:
    """A panel per pair of encoded values and targets, with their least-squares line."""
    drawn = []
    for title, (encoded, y) in panels.items():
        axes = panel(2.4, 2.45, title=title, xlim=(-1.5, 1.5), ylim=(-3.5, 3.5))
        axes.set(xlabel="encoded value", ylabel="target")
        axes.plot(encoded, y, ".", color=MUTED, markersize=3.5, mew=0)
        ends = np.array(axes.get_xlim())
        axes.plot(ends, np.polyval(np.polyfit(encoded, y, 1), ends), color=ACCENT)
        drawn.append(axes)
    return Picture(drawn, alt, caption)
