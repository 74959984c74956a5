"""One method fitted to many training sets: how far its fits stray, and how far their mean does."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import traitlets
from numpy.typing import ArrayLike

from stagewise.core.tree import Array
from stagewise.figures._lettering import literal
from stagewise.figures._lines import lines_picture
from stagewise.figures.picture import Picture
from stagewise.widgets.common._base import Widget
from stagewise.widgets.common._traits import short, within

_STOPS = (1, 2, 3, 5, 10, 20, 50, 100, 200, 500)
_MOST_DRAWN = 8


class Spread(Widget):
    """Add trees, and watch each method's squared bias and variance.

    `truth` is the true curve at the points `x`. `fits` maps a method's name to its predictions
    there, as training sets by number of trees by points. The synced trait `trees` snaps to the
    nearest stop of the slider.
    """

    _entry = "spread/index.js"

    trees = traitlets.CInt(1).tag(sync=True)
    content = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, x: ArrayLike, truth: ArrayLike, fits: Mapping[str, ArrayLike]) -> None:
        x, truth = np.asarray(x, dtype=float).ravel(), np.asarray(truth, dtype=float)
        arrays = {str(name): np.asarray(fit, dtype=float) for name, fit in fits.items()}
        _check(x, truth, list(arrays.values()))
        most, order = min(fit.shape[1] for fit in arrays.values()), x.argsort()
        stops = [stop for stop in _STOPS if stop < most] + [most]
        methods = [
            {"name": name, "stages": [_stage(fit[:, m - 1, order], truth[order]) for m in stops]}
            for name, fit in arrays.items()
        ]
        curve = {"x": x[order].tolist(), "truth": short(truth[order])}
        self.set_trait("content", curve | {"stops": stops, "methods": methods})
        super().__init__()

    @traitlets.validate("trees")
    def _nearest_stop(self, proposal: Any) -> int:
        stops = self.content["stops"]
        trees = within(proposal, 1, stops[-1])
        return min(stops, key=lambda stop: abs(stop - trees))

    def _still(self) -> str:
        x, at = self.content["x"], self.content["stops"].index(self.trees)
        alt = f"Each method's fits to two training sets, with M = {self.trees}, and the truth."
        panels = [
            lines_picture(
                {f"set {k + 1}": (x, method["stages"][at]["fits"][k]) for k in (0, 1)},
                guides={"truth": (x, self.content["truth"])},
                title=literal(method["name"]),
                alt=alt,
            ).panels[0]
            for method in self.content["methods"]
        ]
        return Picture(panels, alt)._repr_html_()


def _check(x: Array, truth: Array, fits: list[Array]) -> None:
    if len(x) < 2 or truth.shape != x.shape:
        raise ValueError("x and truth must have one length, of at least 2")
    if not fits or any(fit.shape[2:] != x.shape or len(fit) < 2 or not fit.size for fit in fits):
        raise ValueError(f"fits must hold arrays of 2 or more sets, by trees, by {len(x)} points")
    if not all(np.isfinite(part).all() for part in (x, truth, *fits)):
        raise ValueError("x, truth and fits must have no missing or infinite values")


def _stage(fits: Array, truth: Array) -> dict[str, Any]:
    mean = fits.mean(axis=0)
    return {
        "fits": [short(fit) for fit in fits[:_MOST_DRAWN]],
        "mean": short(mean),
        "bias": float(np.mean((mean - truth) ** 2)),
        "variance": float(fits.var(axis=0).mean()),
    }
