from dataclasses import replace

import numpy as np
import pytest

from stagewise.core.losses import Absolute, Logistic
from stagewise.datasets import running_table, toy
from stagewise.widgets import Gain

TABLE = running_table("number")


def grown(widget, l2, leaf_penalty):
    grid, which = widget.content["grid"], widget.content["which"]
    position = which[grid["l2"].index(l2)][grid["leaf_penalty"].index(leaf_penalty)]
    return widget.content["trees"][position]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"data": TABLE.X}, "must be a Dataset"),
        ({"data": toy("ring", rows=301)}, "2 to 300 rows"),
        ({"data": replace(TABLE, y=TABLE.y[1:])}, "a row of X per target"),
        ({"data": replace(TABLE, y=TABLE.y * np.nan)}, "missing or infinite"),
        ({"data": replace(TABLE, X=TABLE.X * [1, 0])}, "only one value"),
        ({"loss": "squared"}, "must be a Loss"),
        ({"loss": Absolute()}, "no hessian"),
        ({"loss": Logistic()}, "needs both labels"),
        ({"max_depth": 0}, "max_depth"),
        ({"start": np.inf}, "start"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Gain(**arguments)


def test_raising_the_price_prunes_where_hand_calculation_says():
    # At λ = 1 the splits lower the cost by 5.93, 9.98 and, at the root, ½(144/7 + 144/5) = 24.69.
    widget = Gain()
    leaves = [grown(widget, 1, penalty)["leaves"] for penalty in (0, 5, 6, 9, 10, 24, 25)]
    assert leaves == [4, 4, 3, 3, 2, 2, 1]
    assert grown(widget, 1, 10)["cost"] == pytest.approx(-0.5 * (144 / 7 + 144 / 5))


@pytest.mark.parametrize(
    "data", [TABLE, toy("wave"), replace(TABLE, y=TABLE.y / 1000), replace(TABLE, y=TABLE.y * 0)]
)
def test_the_highest_price_leaves_one_leaf_on_any_scale(data):
    widget = Gain(data)
    grid = widget.content["grid"]
    assert {grown(widget, l2, grid["leaf_penalty"][-1])["leaves"] for l2 in grid["l2"]} == {1}


def test_settings_snap_to_the_grid_and_reach_the_still_picture():
    widget = Gain()
    widget.set_state({"cut": 2, "leaf_penalty": 7})
    widget.l2 = 0.1
    assert (widget.cut, widget.l2) == (2, 0)
    still = widget._repr_mimebundle_()[0]["text/html"]
    assert "x₁ &lt; 3.5, which lowers the cost by 30.00" in still  # ½(144/6 + 144/4)
    assert "κ = 7" in still
    for name, value in [("cut", -1), ("cut", 7), ("l2", -1), ("leaf_penalty", np.nan)]:
        with pytest.raises(ValueError, match=name):
            setattr(widget, name, value)
