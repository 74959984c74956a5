"""Typeset a derivation's steps, and compare its result with running code."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import sympy
from sympy.printing.latex import LatexPrinter

from stagewise.derive.symbols import gamma


@dataclass(frozen=True, repr=False)
class _Typeset:
    latex: str

    def __repr__(self) -> str:
        return self.latex

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex}$"


def _under_one_root(product: sympy.Expr) -> sympy.Expr:
    """√a √b as √(ab), which is the same number unless both may be negative."""
    roots = [part for part in product.args if part.is_Pow and part.exp == sympy.S.Half]
    if len(roots) < 2 or sum(not root.base.is_nonnegative for root in roots) > 1:
        return product
    inside = sympy.Mul(*(root.base for root in roots), evaluate=False)
    others = (part for part in product.args if part not in roots)
    return sympy.Mul(*others, sympy.sqrt(inside, evaluate=False), evaluate=False)


class _BookPrinter(LatexPrinter):
    """Writes as the prose does: ½ first in a term, powers of γ last, and subtracted terms last."""

    def _print_Mul(self, product: sympy.Expr) -> str:
        product = _under_one_root(product)
        coefficient, rest = product.as_coeff_Mul()
        sign = "- " if coefficient < 0 else ""
        if abs(coefficient) == sympy.S.Half:
            return rf"{sign}\frac{{1}}{{2}} {self._bracketed(rest)}"
        front, power = rest.as_independent(gamma, as_Add=False)
        if power in (gamma, gamma**2) and abs(coefficient) == 1 and sympy.denom(front) == 1:
            factors = [self._bracketed(part) for part in (front, power) if part != 1]
            return sign + " ".join(factors)
        return super()._print_Mul(product)

    def _as_ordered_terms(self, total: sympy.Expr, order: str | None = None) -> list[sympy.Expr]:
        def place(term: sympy.Expr) -> tuple[bool, ...]:
            is_halved = abs(term.as_coeff_Mul()[0]) == sympy.S.Half
            is_subtracted = term.could_extract_minus_sign()
            return bool(term.is_Order), is_subtracted, is_halved != is_subtracted

        terms = super()._as_ordered_terms(total, order)
        is_in_powers = len(terms) > 2 and len(total.free_symbols) == 1 and total.is_polynomial()
        return terms if is_in_powers else sorted(terms, key=place)

    def signed_terms(self, total: sympy.Expr) -> list[str]:
        """The terms of a sum in print order, each with the sign that joins it to the last."""
        first, *rest = self._as_ordered_terms(total)
        return [self.doprint(first)] + [
            f"- {self._bracketed(-term)}"
            if term.could_extract_minus_sign()
            else f"+ {self._bracketed(term)}"
            for term in rest
        ]

    def _bracketed(self, term: sympy.Expr) -> str:
        return rf"\left({self._print(term)}\right)" if term.is_Add else self._print(term)


def show(name: str, *expressions: sympy.Basic, wrap: int | None = None) -> _Typeset:
    """Typeset `name = first = second ...`, where `name` is LaTeX.

    If the last expression is a sum, `wrap` is the most terms that a line of it may hold.
    """
    if wrap is not None and wrap < 1:
        raise ValueError(f"wrap must be at least 1, not {wrap}")
    printer = _BookPrinter()
    sides = [name, *map(printer.doprint, expressions)]
    if not (wrap and expressions and expressions[-1].is_Add):
        return _Typeset(" = ".join(sides))
    terms = printer.signed_terms(expressions[-1])
    lines = r" \\ &".join(" ".join(terms[at : at + wrap]) for at in range(0, len(terms), wrap))
    return _Typeset(rf"\begin{{aligned}} {' = '.join(sides[:-1])} = {{}} &{lines} \end{{aligned}}")


def agrees(
    formula: sympy.Expr, symbols: Sequence[sympy.Symbol], code: Callable[..., object]
) -> None:
    """Raise unless `code(*numbers)` equals the formula at 200 random values of its symbols.

    A symbol that is known not to be negative gets positive values only.
    """
    if unknown := formula.free_symbols - set(symbols):
        raise AssertionError(f"The formula still holds {unknown}")
    evaluate = sympy.lambdify(symbols, formula, "numpy")
    random = np.random.default_rng(0)
    for _ in range(200):
        numbers = [random.uniform(0.05 if s.is_nonnegative else -4, 4) for s in symbols]
        derived, computed = evaluate(*numbers), np.asarray(code(*numbers), dtype=float)
        if not (computed.size and np.allclose(derived, computed, rtol=1e-9, atol=1e-12)):
            where = dict(zip(symbols, numbers, strict=True))
            raise AssertionError(f"At {where} the formula gives {derived} and the code {computed}")
