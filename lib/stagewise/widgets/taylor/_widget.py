"""The second-order expansion of a row's loss, and of a leaf's."""

from typing import Any

import numpy as np
import traitlets

from stagewise.widgets.common._base import Widget
from stagewise.widgets.common._traits import one_of
from stagewise.widgets.taylor._setups import LOSSES, MOST_ROWS, SETUPS
from stagewise.widgets.taylor._still import taylor_picture

_STRONGEST_L2 = 10


class Taylor(Widget):
    """Drag a row's score and a nudge along its loss, its tangent and its parabola.

    `loss` is "squared", "logistic" or "exponential". With more `rows` (up to 8), or a penalty `l2`
    (λ, from 0 to 10), a second picture adds the parabolas up. These are synced traits, and so are
    `nudge` (γ), `row` (the one in the first picture, from 1), `targets` and `scores`. The last two
    hold eight numbers, of which the first `rows` count. A change of loss resets them and the nudge.
    """

    _entry = "taylor/index.js"

    loss = traitlets.Unicode("logistic").tag(sync=True)
    rows = traitlets.Int(1).tag(sync=True)
    l2 = traitlets.CFloat().tag(sync=True)
    nudge = traitlets.CFloat().tag(sync=True)
    row = traitlets.Int(1).tag(sync=True)
    targets = traitlets.List(traitlets.CFloat()).tag(sync=True)
    scores = traitlets.List(traitlets.CFloat()).tag(sync=True)
    setups = traitlets.Dict(SETUPS, read_only=True).tag(sync=True)

    def __init__(self, loss: str = "logistic", rows: int = 1, l2: float = 0) -> None:
        self.loss, self.rows, self.l2 = loss, rows, l2
        self._start_again()
        super().__init__()

    @traitlets.observe("loss")
    def _start_again(self, _change: object = None) -> None:
        setup = SETUPS[self.loss]
        self.targets, self.scores = setup["targets"], [setup["start"]] * MOST_ROWS
        self.nudge = setup["nudge"]

    @traitlets.validate("loss")
    def _valid_loss(self, proposal: Any) -> str:
        return one_of(proposal, LOSSES)

    @traitlets.validate("rows", "row", "l2", "nudge", "targets", "scores")
    def _within_the_controls(self, proposal: Any) -> Any:
        name, value, setup = proposal.trait.name, proposal.value, SETUPS[self.loss]
        if isinstance(value, list) and len(value) != MOST_ROWS:
            raise ValueError(f"{name} must hold {MOST_ROWS} numbers, not {len(value)}")
        if name == "targets" and self.loss != "squared" and not set(value) <= {-1, 1}:
            raise ValueError(f"targets must be -1 or +1 under {self.loss} loss, not {value}")
        low, high = {
            "rows": (1, MOST_ROWS),
            "row": (1, MOST_ROWS),
            "l2": (0, _STRONGEST_L2),
            "nudge": (-setup["reach"], setup["reach"]),
        }.get(name, setup["scores"])
        if not all(low <= number <= high for number in np.atleast_1d(value)):
            raise ValueError(f"{name} must be between {low} and {high}, not {value}")
        return value

    def _still(self) -> str:
        y, score = np.array([self.targets, self.scores])[:, : self.rows]
        row = min(self.row, self.rows) - 1
        return taylor_picture(self.loss, y, score, row, self.l2)._repr_html_()
