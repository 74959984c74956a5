"""The text to paste into XGBoost. It is printed from SymPy's g and h, not from what was typed."""

from functools import reduce

import numpy as np
import sympy
from sympy.printing.str import StrPrinter

from stagewise.symbolic import SymbolicLoss
from stagewise.symbolic._reading import Expr, f, y

ROUNDS, DEPTH, RATE, L2 = 8, 2, 0.3, 1.0
_NUMPY = {"Abs": "abs", "atanh": "arctanh"}
_TEXT = '''\
import numpy as np
from xgboost import XGBRegressor


def objective(y, f):
    """{coding}"""
    y, f = np.asarray(y, float), np.asarray(f, float)
{corner}    g = {g}
    h = {h}
    return g, h


model = XGBRegressor(
    objective=objective,
    base_score={start},  # the best constant for the lab's rows
    min_child_weight=0,  # the default, 1, forbids leaves with H < 1
    tree_method={method}
    n_estimators={rounds},
    max_depth={depth},
    learning_rate={rate},
    reg_lambda={l2},
)
'''


class _Printer(StrPrinter):
    def _print_Function(self, call: Expr) -> str:
        name = call.func.__name__
        return f"np.{_NUMPY.get(name, name)}({self.stringify(call.args, ', ')})"

    def _print_Heaviside(self, step: Expr) -> str:
        return f"np.heaviside({self._print(step.args[0])}, 0.5)"

    def _print_LatticeOp(self, call: Expr) -> str:
        """NumPy compares two at a time, and would write its result over a third."""
        name = f"np.{call.func.__name__.lower()}imum"
        return reduce(lambda a, b: f"{name}({a}, {b})", map(self._print, call.args))

    _print_Max = _print_Min = _print_LatticeOp

    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        text = super()._print_Pow(power, rational)
        return text.replace("sqrt(", "np.sqrt(", 1) if abs(power.exp) == sympy.S.Half else text

    def _print_Exp1(self, _: Expr) -> str:
        return "np.e"

    def _print_Pi(self, _: Expr) -> str:
        return "np.pi"


def objective_text(loss: SymbolicLoss, targets: str, start: float, has_negative_h: bool) -> str:
    corner = "    f = f - 1e-12  # at a corner, take the slope just below it\n"
    return _TEXT.format(
        coding=f"y holds {targets.replace('−', '-')}, and f the raw scores.",
        corner=corner * loss.g.has(sympy.sign, sympy.Heaviside),
        g=_code(loss.g),
        h=_code(loss.h),
        start=np.format_float_positional(start, precision=8, trim="0"),
        method='"hist",  # "exact" leaves out rows with h < 0' if has_negative_h else '"exact",',
        rounds=ROUNDS,
        depth=DEPTH,
        rate=RATE,
        l2=L2,
    )


def _code(derivative: Expr) -> str:
    if not derivative.has(y, f):
        return f"np.full_like(f, {_Printer().doprint(derivative)})"
    divisors = (p.base for p in derivative.atoms(sympy.Pow) if p.exp.is_Number and p.exp < 0)
    # inf/inf is NaN, so an exponential that is divided by itself is held just short of overflow.
    risky = {e for divisor in divisors if divisor.is_Add for e in divisor.atoms(sympy.exp)}
    held = {e: sympy.exp(sympy.Min(e.args[0], 200, evaluate=False), evaluate=False) for e in risky}
    return _Printer().doprint(derivative.xreplace(held))
