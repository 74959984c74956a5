"""XGBoost's objectives: the loss that each name stands for, and the rule that it is boosted by."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import gammaln

from stagewise.core.losses import Exponential, Logistic, Loss, Poisson, Squared
from stagewise.core.rules import Newton, soft_threshold
from stagewise.core.softmax import Softmax
from stagewise.core.tree import Array, Regions, Weight

SOFTMAX = Softmax(damping=2.0)
POISSON_STEP = 0.7  # the default max_delta_step, for this objective alone
FOR_NUMBERS: dict[str, Loss] = {"reg:squarederror": Squared(), "count:poisson": Poisson()}
FOR_CLASSES: dict[str, Loss] = {
    "binary:logistic": Logistic(),
    "multi:softprob": SOFTMAX,
    "multi:softmax": SOFTMAX,
    "exponential": Exponential(),
}


@dataclass(frozen=True)
class CappedNewton(Newton):
    """The Newton rule, with no leaf longer than `max_delta_step`."""

    max_delta_step: float = np.inf

    def cost(self, G: Array, H: Array) -> Array:
        """The parabola's height at the leaf. XGBoost leaves out the L1 penalty here."""
        leaf = self._leaf(G, H)
        return leaf * (G + 0.5 * (H + self.l2) * leaf)

    def leaf_values(self, regions: Regions) -> Array:
        return self._leaf(*regions.sums) * self.allows(*regions.sums)

    def _leaf(self, G: Array, H: Array) -> Array:
        step = -soft_threshold(G, self.l1) / self._curvature(H)
        return np.clip(step, -self.max_delta_step, self.max_delta_step)


def capped(rule: Newton, max_delta_step: float | None) -> Newton:
    """0 and None set no cap."""
    return CappedNewton(**vars(rule), max_delta_step=max_delta_step) if max_delta_step else rule


@dataclass(frozen=True)
class Function(Loss):
    """A custom objective as XGBoost takes it: from the targets and scores to g and h."""

    derivatives: Callable[..., Any]
    has_classes: bool

    def value(self, y: Array, score: Array) -> Array:
        raise NotImplementedError("A function that returns g and h does not say what the loss is")

    def gradient(self, y: Array, score: Array) -> Array:
        return self._call(y, score)[0]

    def hessian(self, y: Array, score: Array) -> Array:
        return self._call(y, score)[1]

    def start(self, y: Array, weight: Weight = None) -> float:
        return 0.0 if self.has_classes else 0.5  # a base_score of 0.5

    def _call(self, y: Array, score: Array) -> list[Array]:
        # The rule applies the weights, so a function that asks for them is told that all are 1.
        asks = "sample_weight" in inspect.signature(self.derivatives).parameters
        ones = {"sample_weight": np.ones(len(y))} if asks else {}
        pair = self.derivatives(
            1.0 * (y > 0) if self.has_classes else y.copy(), score.copy(), **ones
        )
        if not hasattr(pair, "__len__") or [np.size(part) for part in pair] != [len(y)] * 2:
            raise ValueError("objective must return g and h, each with one number per row")
        return [np.ravel(part).astype(float) for part in pair]


class _PoissonLikelihood(Poisson):
    def value(self, y: Array, score: Array) -> Array:
        return np.exp(score) - y * score + gammaln(y + 1)


def metric(loss: Loss) -> tuple[str, Loss]:
    """The name of XGBoost's default metric, and the loss whose mean gives it."""
    if isinstance(loss, Function):  # it has no value, so the usual loss of its task judges it
        loss = Logistic() if loss.has_classes else Squared()
    if type(loss) is Poisson:
        return "poisson-nloglik", _PoissonLikelihood()
    names: dict[type, str] = {Squared: "rmse", Logistic: "logloss", Softmax: "mlogloss"}
    return names.get(type(loss), "loss"), loss
