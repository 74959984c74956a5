"""From XGBoost's arrays, with one entry per node, to the core's trees."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stagewise.core.categories import CategorySplit
from stagewise.core.tree import Array, Split, Tree
from stagewise.formats._xgboost.categories import category_sets
from stagewise.formats._xgboost.file import count, entry, inconsistent

_NO_CHILD = -1


@dataclass(frozen=True)
class Nodes:
    """One saved tree, checked."""

    order: list[int]  # the nodes in use, parents first. Pruning leaves others in the arrays
    left: NDArray[Any]
    right: NDArray[Any]
    feature: NDArray[Any]
    missing_left: NDArray[Any]
    number: Array  # a split's threshold, or a leaf's value times the learning rate
    weight: Array  # at a split, the value that it would have as a leaf, without the rate
    gain: Array  # twice the formula's
    H: Array
    sets: dict[int, tuple[int, ...]]  # at a split on categories, those that go right

    def tree(self, rate: float, l2: float) -> Tree:
        """G is not saved, so it is worked back from leaf = -G / (H + lambda)."""
        built: dict[int, Tree] = {}
        for i in reversed(self.order):
            number, H = float(self.number[i]), float(self.H[i])
            if self.left[i] == _NO_CHILD:
                built[i] = Tree(np.array([-number / rate * (H + l2), H]), number / rate, cover=H)
            else:
                left, right = built.pop(self.left[i]), built.pop(self.right[i])
                gain = float(self.gain[i]) / 2
                split = Split(int(self.feature[i]), number, gain, bool(self.missing_left[i]))
                if i in self.sets:
                    split = CategorySplit(
                        split.feature, np.nan, gain, split.missing_left, self.sets[i]
                    )
                sums = np.array([left.sums[0] + right.sums[0], H])
                built[i] = Tree(sums, split=split, children=(left, right), cover=H)
        return built[0]


def read_nodes(saved: Any, position: int, features: int) -> Nodes:
    """Check that the arrays describe a tree on this many features."""
    if count(saved, "tree_param.size_leaf_vector", 1) > 1:
        raise ValueError("Trees with vector leaves (multi_output_tree) are not supported.")
    sets = category_sets(saved, position)
    size = count(saved, "tree_param.num_nodes")

    def array(key: str, kinds: str) -> NDArray[Any]:
        values = entry(saved, key, list)
        if len(values) != size or not size:
            raise inconsistent(f"tree {position} has {size} nodes, but {len(values)} {key}")
        if not set(map(type, values)) <= {int, float, bool} or (
            (numbers := np.array(values)).dtype.kind not in kinds
        ):
            raise inconsistent(f"{key} of tree {position} holds a value of the wrong type")
        return numbers

    def floats(key: str) -> Array:
        # The file has the shortest decimal that rounds to each float32, not the float32 itself.
        with np.errstate(over="ignore"):
            return array(key, "if").astype(np.float32).astype(float)

    if entry(saved, "id", int, position) != position:
        raise inconsistent(f"tree {position} has the id {saved['id']}")
    array("parents", "i")
    left, right = array("left_children", "i"), array("right_children", "i")
    order = _walk(left.tolist(), right.tolist(), position)
    if size - len(order) != count(saved, "tree_param.num_deleted", size - len(order)):
        raise inconsistent(f"tree {position} has nodes that are neither in use nor pruned")
    feature, missing_left = array("split_indices", "i"), array("default_left", "ib")
    splits = [i for i in order if left[i] != _NO_CHILD]
    if ((feature[splits] < 0) | (feature[splits] >= features)).any():
        raise inconsistent(f"tree {position} splits on a feature outside 0 to {features - 1}")
    if not set(missing_left[splits].tolist()) <= {0, 1}:
        raise inconsistent(f"default_left of tree {position} is neither 0 nor 1")
    keys = ("split_conditions", "base_weights", "loss_changes", "sum_hessian")
    numbers = [floats(key) for key in keys]
    for key, values in zip(keys, numbers, strict=True):
        allowed = np.isfinite(values)
        if key == "split_conditions":
            # A threshold below every number is a fair way to part the missing rows from the rest.
            allowed |= (left != _NO_CHILD) & ((values == -np.inf) | np.isin(range(size), [*sets]))
        if not allowed[order].all():
            raise inconsistent(f"{key} of tree {position} holds a number that is not finite")
    number, weight, gain, H = numbers
    return Nodes(order, left, right, feature, missing_left, number, weight, gain, H, sets)


def _walk(left: list[int], right: list[int], position: int) -> list[int]:
    order, seen = [0], {0}
    for node in order:
        if left[node] == right[node] == _NO_CHILD:
            continue
        for child in (left[node], right[node]):
            where = f"node {node} of tree {position} has the child {child}"
            if not 0 <= child < len(left):
                raise inconsistent(f"{where}, which does not exist")
            if child in seen:
                raise inconsistent(f"{where}, which makes a cycle or has two parents")
            seen.add(child)
            order.append(child)
    return order
