"""Category columns: from their names to numbers, and the splits of them that XGBoost tries."""

from functools import cache
from types import SimpleNamespace
from typing import Any, cast

import numpy as np

from stagewise.core.rules import Rule
from stagewise.core.tree import Array, Mask, Regions, Rows

Categories = dict[int, list[Any] | None]  # by column. None where a saved model lacks the names
_ONE_AT_A_TIME = 4  # max_cat_to_onehot
_MOST_ON_ONE_SIDE = 63  # max_cat_threshold - 1


def categories_in(X: Any) -> Categories:
    """The names in each `category` column of a pandas frame."""
    kinds = enumerate(X.dtypes if hasattr(X, "iloc") and X.ndim == 2 else [])
    return {j: kind.categories.tolist() for j, kind in kinds if str(kind) == "category"}


def numbered(frame: Any, categories: Categories) -> Any:
    """A frame with each category as its number in the model's list, and NaN for a missing one."""
    frame = frame.copy(deep=False)
    for j, names in categories.items():
        given, title = frame.iloc[:, j], frame.columns[j]
        if names is None and str(given.dtype) != "category":
            continue
        column = given.astype("category").cat
        codes = (column if names is None else column.set_categories(names).cat).codes
        if (unseen := (codes < 0) & given.notna()).any():
            known = ", ".join(map(repr, names[:12])) + ", ..." * (len(names) > 12) if names else ""
            raise ValueError(
                f"the column {title!r} has the category {given[unseen].tolist()[0]!r}, unseen in "
                f"training. Use one of {known}, or mark it as missing"
            )
        frame.isetitem(j, np.where(codes < 0, np.nan, codes))
    return frame


def check_remnants(frame: Any, remnants: dict[int, tuple[list[int], bytes]]) -> None:
    """Names that XGBoost cut short cannot be matched, but enough is left to notice others."""
    for j, words in categories_in(frame).items():
        if j in remnants:
            (lengths, start), names = remnants[j], [*map(str, words or [])]
            if [*map(len, names)] != lengths or not "".join(names).encode().startswith(start):
                raise ValueError(
                    f"the column {frame.columns[j]!r} needs the same {len(lengths)} categories as "
                    "in training, in the same order, because XGBoost did not save their names "
                    "whole. Give it the training column's dtype with astype"
                )


def check_numbers(X: Array, categories: Categories) -> None:
    """An array gives categories by their numbers."""
    for j, names in categories.items():
        codes = X[~np.isnan(X[:, j]), j]
        wrong = (
            (codes % 1 != 0) | (codes < 0) | (codes >= (np.inf if names is None else len(names)))
        )
        if wrong.any():
            raise ValueError(
                f"column {j} holds categories, and {codes[wrong][0]:g} is not the number of one "
                "seen in training. Pass a frame, whose categories are matched by name"
            )


def sizes(X: Array, categories: Categories) -> dict[int, int]:
    """XGBoost counts up to the last category that any row has."""
    return {j: int(np.nanmax(X[:, j], initial=0)) + 1 for j in categories}


def xgboost_plan(sums: Array, rule: Rule) -> tuple[Rows, Mask]:
    """Sort by the leaf that each category would get alone, with the missing rows kept last."""
    k = sums.shape[-1] - 1
    leaves = np.zeros(sums.shape[1:], dtype=np.float32)
    if k >= _ONE_AT_A_TIME:
        # The rule needs only the sums.
        leaves[:] = rule.leaf_values(cast(Regions, SimpleNamespace(sums=sums)))
    leaves[:, k] = np.inf
    return leaves.argsort(kind="stable"), _candidates(k)


@cache
def _candidates(k: int) -> Mask:
    """Which places go right. Ties go to the first candidate, so the order is XGBoost's too."""
    place = np.arange(k + 1)
    missing = place == k
    if k < _ONE_AT_A_TIME:
        return np.array([(place == j) | (missing & too) for j in range(k) for too in (False, True)])
    moved = np.arange(1, min(k, _MOST_ON_ONE_SIDE + 1))[:, None]
    return np.vstack([place < moved, (place < k - moved) | missing])
