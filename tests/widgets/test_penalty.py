from dataclasses import replace

import numpy as np
import pytest

from stagewise.datasets import running_table, toy
from stagewise.widgets import Penalty
from stagewise.widgets.penalty._still import penalty_picture

SEEDLINGS = running_table("number")


@pytest.mark.parametrize("data", [SEEDLINGS, toy("hill", noise=0.5)], ids=lambda data: data.name)
def test_no_nearby_point_has_a_lower_objective(data):
    X, y = data.X - data.X.mean(axis=0), data.y - data.y.mean()
    nudges = 1e-4 * np.array([(u, v) for u in (0, -1, 1) for v in (0, -1, 1)])
    for path in Penalty(data).content["paths"].values():
        for point in path:
            b = point["b"] + nudges
            loss = 0.5 * ((y - b @ X.T) ** 2).sum(axis=1)
            penalty = 0.5 * point["l2"] * (b**2).sum(axis=1) + point["l1"] * np.abs(b).sum(axis=1)
            assert (loss + penalty).argmin() == 0
            assert point["loss"] == pytest.approx(loss[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"data": toy("wave")}, "must have 2 features"),
        ({"data": replace(SEEDLINGS, X=SEEDLINGS.X[:, [0, 0]])}, "almost copies"),
        ({"data": replace(SEEDLINGS, y=np.ones(10))}, "no linear trend"),
        ({"penalty": "l1"}, "one of lasso, ridge, elastic net"),
        ({"notch": 41}, "from 0 to 40"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Penalty(**arguments)


def test_the_still_picture_follows_the_chosen_penalty():
    widget = Penalty()
    widget.set_state({"penalty": "ridge"})
    assert "strength of the ridge penalty" in widget._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "elastic net"])
def test_the_stills_contour_and_ball_have_the_best_points_loss_and_penalty(penalty):
    widget = Penalty(penalty=penalty)
    point = widget.content["paths"][penalty][widget.notch]
    plane = penalty_picture(widget.content, penalty, widget.notch).panels[0]
    X, y = SEEDLINGS.X - SEEDLINGS.X.mean(axis=0), SEEDLINGS.y - SEEDLINGS.y.mean()
    losses = [((y - X @ b) ** 2).sum() / 2 for b in plane.lines[0].get_xydata()]
    assert losses == pytest.approx([point["loss"]] * len(losses))
    ball = np.vstack([plane.patches[0].get_xy(), point["b"]])
    assert np.ptp(point["l1"] * abs(ball).sum(1) + point["l2"] * (ball**2).sum(1) / 2) < 1e-9
