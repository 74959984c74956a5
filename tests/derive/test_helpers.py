import pytest
import sympy as sp

from stagewise.derive import agrees, show
from stagewise.derive.symbols import G, H, W_minus, W_plus, gamma, kappa, lam


def test_a_half_stands_in_front_and_subtracted_terms_come_last():
    assert repr(show("a", sp.log(W_plus / W_minus) / 2)).startswith(r"a = \frac{1}{2} \log")
    assert repr(show("a", -G + kappa)) == r"a = \kappa - G"
    assert repr(show("a", sp.Mul(-sp.S.Half, G + H, evaluate=False))) == (
        r"a = - \frac{1}{2} \left(G + H\right)"
    )


def test_a_parabola_is_written_in_powers_of_the_leaf():
    parabola = G * gamma + (H + lam) * gamma**2 / 2
    assert repr(show("a", parabola)) == (
        r"a = G \gamma + \frac{1}{2} \left(H + \lambda\right) \gamma^{2}"
    )
    assert repr(show("a", -gamma, gamma / H)) == r"a = - \gamma = \frac{\gamma}{H}"


def test_a_polynomial_in_one_letter_keeps_its_powers_in_order():
    assert repr(show("a", 3 * G**2 - 18 * G + 91)) == "a = 3 G^{2} - 18 G + 91"


def test_roots_are_joined_only_where_that_keeps_their_value():
    assert repr(show("a", 2 * sp.sqrt(W_plus * W_minus))) == r"a = 2 \sqrt{W_{+} W_{-}}"
    assert repr(show("a", sp.sqrt(H * (1 - H)))) == r"a = \sqrt{H \left(1 - H\right)}"
    assert repr(show("a", -sp.sqrt(W_plus * W_minus) / H)) == r"a = - \frac{\sqrt{W_{+} W_{-}}}{H}"
    assert repr(show("a", sp.sqrt(G) * sp.sqrt(gamma))) == r"a = \sqrt{G} \sqrt{\gamma}"


def test_a_wrapped_sum_keeps_the_order_and_the_signs_of_its_terms():
    total = G + H * lam - kappa - W_plus / 2 + 3
    lines = repr(show("a", total, wrap=2)).split(r"\\")
    assert lines[0] == r"\begin{aligned} a = {} &G + H \lambda "
    assert lines[1:] == [r" &+ 3 - \frac{1}{2} W_{+} ", r" &- \kappa \end{aligned}"]
    assert repr(show("a", total)) == r"a = G + H \lambda + 3 - \frac{1}{2} W_{+} - \kappa"


def test_a_wrapped_sum_keeps_the_brackets_of_a_subtracted_sum():
    total = sp.Add(kappa, sp.Mul(-1, G + H, evaluate=False), evaluate=False)
    assert r"&- \left(G + H\right)" in repr(show("a", total, wrap=1))


def test_only_a_sum_is_wrapped():
    assert repr(show("a", G * H, wrap=1)) == "a = G H"
    with pytest.raises(ValueError, match="at least 1"):
        show("a", G + H, wrap=0)


def test_code_that_forgets_a_term_disagrees():
    agrees(-G / (H + lam), [G, H, lam], lambda G, H, l2: -G / (H + l2))
    with pytest.raises(AssertionError, match="the formula gives"):
        agrees(-G / (H + lam), [G, H, lam], lambda G, H, l2: -G / H)


def test_real_symbols_are_tried_on_both_sides_of_zero():
    with pytest.raises(AssertionError):
        agrees(G, [G], abs)


def test_a_formula_that_still_holds_an_unknown_disagrees():
    with pytest.raises(AssertionError, match="still holds"):
        agrees(G + H, [G], lambda G: G)
