"""Grades a formula: SymPy compares it with the answer, to 40 digits, all over the domain."""

import math
import operator
import random
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

import sympy

from stagewise._mathtext.floats import ARITHMETIC, ELEMENTARY, value_at
from stagewise._mathtext.parsing import Tree, Unreadable, parse
from stagewise.exercises._definitions import Formula
from stagewise.exercises._graders.dialects import dialect_of
from stagewise.exercises._graders.verdict import Verdict

_DIGITS = 40
_POINTS, _MOST_DRAWN = 48, 1000
_OPERATIONS = (
    ARITHMETIC
    | {name: getattr(sympy, name) for name in (*ELEMENTARY, "sign")}
    | {"^": operator.pow, "max": sympy.Max, "min": sympy.Min}
)
_CONSTANTS = {"e": sympy.E.evalf(_DIGITS), "pi": sympy.pi.evalf(_DIGITS)}


def _size(rng: random.Random) -> float:
    return math.exp(rng.uniform(-3, 2))


_DRAW: dict[str, Callable[[random.Random], float]] = {
    "real": lambda rng: rng.choice((-1, 1)) * _size(rng),
    "positive": _size,
    "nonnegative": _size,
    "negative": lambda rng: -_size(rng),
    "probability": lambda rng: rng.uniform(0.01, 0.99),
    "sign": lambda rng: rng.choice((-1.0, 1.0)),
    "count": lambda rng: float(rng.randint(1, 12)),
}


def grade_formula(exercise: Formula, text: str) -> Verdict:
    dialect = dialect_of(exercise)
    typed, answer = parse(text, dialect), parse(exercise.answer, dialect)
    low, high = (parse(side, dialect) for side in exercise.premise.split("<"))

    def is_asked(point: Mapping[str, float]) -> bool:
        holds = value_at(low, point) < value_at(high, point)
        return holds and not math.isnan(value_at(answer, point))

    rng = random.Random(0)
    drawn = (
        {name: _DRAW[domain](rng) for name, domain in exercise.symbols.items()}
        for _ in range(_MOST_DRAWN)
    )
    points = list(islice(filter(is_asked, drawn), _POINTS))
    if len(points) < _POINTS:
        raise ValueError(f"Exercise {exercise.id!r}: the answer is undefined on its domain.")

    if _agree(typed, answer, points):
        return Verdict("right")
    for position, slip in enumerate(exercise.slips):
        if _agree(typed, parse(slip.answer, dialect), points):
            return Verdict("wrong", feedback=position)
    if not _has_value(typed, points):
        raise Unreadable("That has no finite value.")
    if _agree(("negate", typed), answer, points):
        return Verdict("wrong", "The size is right. Check the sign.")
    shortened = (
        {name: _shortened(point[name], domain) for name, domain in exercise.symbols.items()}
        for point in points
    )
    return Verdict("wrong", _counterexample(typed, answer, filter(is_asked, shortened)))


def _agree(first: Tree, second: Tree, points: list[dict[str, float]]) -> bool:
    """Unlike `simplify`, a comparison of values always ends, and sees through abs and max."""
    return _has_value(first, points) and not any(_differ(first, second, p) for p in points)


def _has_value(tree: Tree, points: list[dict[str, float]]) -> bool:
    return not all(math.isnan(value_at(tree, point)) for point in points)


def _differ(first: Tree, second: Tree, point: Mapping[str, float]) -> bool:
    # Floating point goes first, so SymPy never meets a number as large as 9^9^9^9.
    undefined = [math.isnan(value_at(tree, point)) for tree in (first, second)]
    if any(undefined):
        return not all(undefined)
    a, b = _precise(first, point), _precise(second, point)
    return not (a.is_real and b.is_real) or bool(abs(a - b) > 1e-12 * abs(b) + 1e-30)


def _precise(tree: Tree, point: Mapping[str, float]) -> Any:
    match tree:
        case ("number", digits):
            return sympy.Float(repr(float(digits)), _DIGITS)
        case ("constant", name):
            return _CONSTANTS[name]
        case ("symbol", name):
            return sympy.Float(point[name], _DIGITS)
    operands = [_precise(operand, point) for operand in tree[1:]]
    if not all(operand.is_real for operand in operands):
        return sympy.nan
    try:
        return _OPERATIONS[tree[0]](*operands).evalf(_DIGITS)
    except ZeroDivisionError:
        return sympy.nan


def _shortened(value: float, domain: str) -> float:
    short = float(f"{value:.1g}")
    return min(short, 0.9) if domain == "probability" else short


def _counterexample(typed: Tree, answer: Tree, points: Iterable[dict[str, float]]) -> str:
    """A point with short numbers at which the reader can see the difference by hand."""
    for point in points:
        got, wanted = (f"{value_at(tree, point) + 0.0:.4g}" for tree in (typed, answer))
        if point and wanted != got:
            where = ", ".join(f"{name} = {value:g}" for name, value in point.items())
            result = "has no value" if got == "nan" else f"gives {got}"
            return f"At {where}, yours {result}; the answer gives {wanted}.".replace("-", "−")
    return ""
