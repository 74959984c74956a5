"""The pictures that take a reader's data set."""

from dataclasses import replace

import pytest
from matplotlib.text import Text

from stagewise.core.ensemble import fit
from stagewise.core.losses import Squared
from stagewise.core.rules import Gradient, Newton
from stagewise.datasets import running_table, toy
from stagewise.figures.fits import fits_picture
from stagewise.figures.partition import partition_picture
from stagewise.figures.regions import model_picture
from stagewise.widgets.gain._still import gain_picture

NAME = "cost_$_per_$"  # as mathematics, it would not parse
TABLE = replace(running_table("number"), name=NAME, feature_names=(NAME, NAME))
WAVE = replace(toy("wave"), feature_names=(NAME,))
MODEL = fit(WAVE.X, WAVE.y, Gradient(Squared()), 3)


@pytest.mark.parametrize(
    ("draw", "labels"),
    [
        (lambda: partition_picture(TABLE), 3),
        (lambda: gain_picture(TABLE, Newton(Squared()), 0), 1),
        (lambda: fits_picture(WAVE, {"": (MODEL, 3)}, alt=""), 1),
        (lambda: model_picture(MODEL, WAVE, alt=""), 1),
    ],
)
def test_dollar_signs_in_a_name_stay_text(draw, labels):
    picture = draw()
    assert "<svg" in picture._repr_html_()
    texts = [text.get_text() for text in picture.panels[0].findobj(Text)]
    assert sum(r"cost_\$_per_\$" in text for text in texts) == labels


@pytest.mark.parametrize("rounds", [0, 4])
def test_a_round_that_the_model_lacks_is_refused(rounds):
    with pytest.raises(ValueError, match="rounds must be from 1 to 3"):
        fits_picture(WAVE, {"": (MODEL, rounds)}, alt="")
