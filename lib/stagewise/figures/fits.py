"""Models of one feature, each at a chosen round, drawn over their training rows."""

from collections.abc import Mapping

import numpy as np

from stagewise.core.ensemble import Ensemble
from stagewise.datasets import Dataset
from stagewise.figures import palette
from stagewise.figures._lettering import literal
from stagewise.figures.picture import Picture, panel, styled
from stagewise.figures.regions import _check_rounds


@styled
def fits_picture(
    data: Dataset, fits: Mapping[str, tuple[Ensemble, int]], *, alt: str, caption: str = ""
) -> Picture:
    """One panel per title, showing a model's score after that many rounds."""
    x = np.linspace(data.X.min(), data.X.max(), 600)
    panels = []
    for title, (model, rounds) in fits.items():
        _check_rounds(model, [rounds])
        score = list(model.staged_scores(x[:, None]))[rounds - 1]
        axes = panel(2.6, title=title, xlabel=literal(data.feature_names[0]), ylabel="y")
        axes.plot(data.X[:, 0], data.y, "o", color=palette.MUTED, markersize=3, markeredgewidth=0)
        axes.plot(x, score, color=palette.ACCENT, drawstyle="steps-mid")
        panels.append(axes)
    return Picture(panels, alt, caption)
