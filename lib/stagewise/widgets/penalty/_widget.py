"""Ridge, the elastic net and the lasso on two features."""

from dataclasses import replace
from typing import Any

import numpy as np
import traitlets
from sklearn.linear_model import ElasticNet, Ridge

from stagewise.core.tree import Array
from stagewise.datasets import Dataset, running_table
from stagewise.widgets.common._base import Widget
from stagewise.widgets.common._drawable import check_drawable
from stagewise.widgets.common._traits import within
from stagewise.widgets.penalty._still import penalty_picture

_NOTCHES = 40
_USES_L2_AND_L1 = {"lasso": (0, 1), "ridge": (1, 0), "elastic net": (1, 1)}
_MOST_CORRELATED = 0.999


class Penalty(Widget):
    """Tighten a penalty, and watch the loss's contour meet its ball as the coefficients shrink.

    `data` has two features and a number to predict. The synced traits are `penalty` ("lasso",
    "ridge" or "elastic net") and `notch`, the strength from 0 (none) to 40 (the slider's end).
    """

    _entry = "penalty/index.js"

    penalty = traitlets.Unicode("lasso").tag(sync=True)
    notch = traitlets.CInt().tag(sync=True)
    content = traitlets.Dict(read_only=True).tag(sync=True)

    def __init__(self, data: Dataset | None = None, penalty: str = "lasso", notch: int = 6) -> None:
        if data is None:
            data = replace(running_table("number"), feature_names=("sun", "water"))
        check_drawable(data, features=range(2, 3))
        self.set_trait("content", _content(data))
        super().__init__(penalty=penalty, notch=notch)

    @traitlets.validate("penalty")
    def _valid_penalty(self, proposal: Any) -> str:
        if proposal.value not in _USES_L2_AND_L1:
            names = ", ".join(_USES_L2_AND_L1)
            raise ValueError(f"penalty must be one of {names}, not {proposal.value!r}")
        return proposal.value

    @traitlets.validate("notch")
    def _valid_notch(self, proposal: Any) -> int:
        return within(proposal, 0, _NOTCHES)

    def _still(self) -> str:
        return penalty_picture(self.content, self.penalty, self.notch)._repr_html_()


def _content(data: Dataset) -> dict[str, Any]:
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    if abs(np.corrcoef(X.T)[0, 1]) > _MOST_CORRELATED:
        raise ValueError(f"{data.name} has two features that are almost copies of each other")
    if not (pull := np.abs(X.T @ y).max()) > 1e-9 * np.linalg.norm(X) * np.linalg.norm(y):
        raise ValueError(f"{data.name} has no linear trend, so there is nothing to shrink")
    # The lasso is all zeros once α reaches the larger pull. Ridge has no such end.
    ends = np.array([_round_up(5 * (X**2).sum(axis=0).max()), _round_up(pull)])
    paths = {
        name: [_point(X, y, *(ends * uses * k / _NOTCHES).tolist()) for k in range(_NOTCHES + 1)]
        for name, uses in _USES_L2_AND_L1.items()
    }
    return {"names": list(data.feature_names), "curvature": (X.T @ X).tolist(), "paths": paths}


def _point(X: Array, y: Array, l2: float, l1: float) -> dict[str, Any]:
    """The minimum of ½Σ(y - Xb)² + ½λΣb² + αΣ|b|. ElasticNet averages its loss over the rows."""
    solver = Ridge(alpha=l2)
    if l1:
        total = l1 + l2
        solver = ElasticNet(alpha=total / len(y), l1_ratio=l1 / total, tol=1e-12, max_iter=100_000)
    b = solver.fit(X, y).coef_
    return {"l2": l2, "l1": l1, "b": b.tolist(), "loss": float(0.5 * ((y - X @ b) ** 2).sum())}


def _round_up(value: float) -> float:
    """A number just above `value` that the notches divide into round steps."""
    power = 10.0 ** np.floor(np.log10(value))
    return float(next(multiple * power for multiple in (2, 4, 8, 10) if multiple * power > value))
