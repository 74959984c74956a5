"""What the loss lab says of a loss, and its text run in XGBoost."""

import gzip

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from stagewise.symbolic import SymbolicLoss
from stagewise.symbolic._exact_leaf import exact_leaf
from stagewise.widgets import LossLab
from stagewise.widgets.losslab._study import boosted
from stagewise.widgets.losslab._targets import rows_of
from stagewise.widgets.losslab._widget import MENU, _studied

SQUARED_HINGE, ZERO_ONE_LOGISTIC = "max(0, 1 - y f)^2", "log(1 + exp(f)) - y f"
HUBER = "min(|y - f|, 1) (|y - f| - min(|y - f|, 1)/2)"
WELSCH = "1 - exp(-(y - f)^2)"
QUANTILE, CAUCHY = list(MENU.values())[-2:]


def studied(formula):
    return _studied(formula, None)


def pasted(formula):
    names = {}
    exec(studied(formula)["code"], names)
    return names["objective"], names["model"].set_params(n_jobs=1)


@pytest.mark.parametrize(
    "formula", [*MENU.values(), SQUARED_HINGE, ZERO_ONE_LOGISTIC, HUBER, WELSCH]
)
def test_xgboost_runs_the_text_and_grows_our_trees(formula):
    data, loss = rows_of(studied(formula)["target"]), SymbolicLoss(formula)
    ours, peer = boosted(loss, data, "newton"), pasted(formula)[1].fit(data.X, data.y)
    shown = studied(formula)["runs"]["newton"]["stages"][-1]["loss"]
    assert loss.value(data.y, peer.predict(data.X)).mean() == pytest.approx(shown, rel=1e-3)
    dumps = peer.get_booster().get_dump(dump_format="json")
    assert len(dumps) == len(ours.trees) == 8
    for m, (tree, score) in enumerate(zip(ours.trees, ours.staged_scores(data.X), strict=True)):
        assert dumps[m].count('"leaf"') == len(tree.leaves())
        theirs = peer.predict(data.X, iteration_range=(0, m + 1))
        np.testing.assert_allclose(theirs, score, rtol=1e-3, atol=1e-4)


def test_xgboosts_exact_method_leaves_out_rows_whose_h_is_negative():
    data, (objective, peer) = rows_of("numbers"), pasted(CAUCHY)
    peer.set_params(tree_method="exact", n_estimators=1)
    kept = objective(data.y, np.full(40, peer.base_score))[1] >= 0
    assert 0 < kept.sum() < 40
    with_all = peer.fit(data.X, data.y).predict(data.X)
    assert peer.fit(data.X[kept], data.y[kept]).predict(data.X[kept]) == pytest.approx(
        with_all[kept]
    )


def test_with_no_curvature_xgboost_stands_still_and_with_h_1_finds_the_gradient_rules_regions():
    data, (objective, peer) = rows_of("numbers"), pasted(QUANTILE)
    ours = boosted(SymbolicLoss(QUANTILE), data, "gradient")
    assert peer.fit(data.X, data.y).predict(data.X) == pytest.approx(np.full(40, ours.start))
    g = objective(data.y, np.full(40, ours.start))[0]
    peer.set_params(objective=lambda y, f: (objective(y, f)[0], np.ones(40)), reg_lambda=0)
    moved = peer.fit(data.X, data.y).predict(data.X, iteration_range=(0, 1)) - ours.start
    assert np.ptp(moved) > 0.1
    for _, rows in ours.trees[0].partition(data.X):
        assert moved[rows] == pytest.approx(-0.3 * g[rows].mean(), abs=1e-6)


@pytest.mark.parametrize(
    "formula",
    [
        MENU["Logistic"],
        QUANTILE,
        HUBER,
        "log cosh(y - f)",
        "pi (y - e f)^2",
        "1/sqrt(1 + f^2) + y f",
    ],
)
def test_the_text_gives_the_same_g_and_h_at_corners_and_far_out(formula):
    y, f = np.ones(6, np.float32), np.array([-800, -3, 0.5, 1, 2, 800], np.float32)
    loss = SymbolicLoss(formula)
    with np.errstate(over="ignore"):
        found = pasted(formula)[0](y, f)
    np.testing.assert_allclose(found, [loss.gradient(y, f), loss.hessian(y, f)], atol=1e-9)


@pytest.mark.parametrize(
    ("formula", "labels"),
    [
        *((MENU[name], ()) for name in ("Squared", "Poisson", "Gamma")),
        *((one, (1, -1)) for one in ("exp(-y f)", "2^(-y f)", "(1 - y f)^2")),
        *((one, ()) for one in ("exp(y - f) + f", "cosh(y - f)", "y exp(-f/2) + exp(f/2)")),
        ("((y - f)/y)^2", ()),
        ("exp(-(2y - 1) f)", (1, 0)),
    ],
)
def test_a_leafs_formula_is_the_minimiser_for_rows_at_different_scores(formula, labels):
    loss, random = SymbolicLoss(formula), np.random.default_rng(1)
    y = random.choice(labels, 9).astype(float) if labels else random.gamma(2, size=9)
    f = random.normal(size=9)
    best = minimize_scalar(lambda leaf: loss.value(y, f + leaf).sum()).x
    assert exact_leaf(loss.g, labels).at(y, f) == pytest.approx(best, abs=1e-6)


def test_it_says_which_leaves_it_knows_and_which_it_cannot_find():
    solved = {name for name, formula in MENU.items() if studied(formula)["leaf"]}
    assert solved == {"Squared", "Exponential", "Poisson", "Gamma"}
    assert "(10.32)" in studied("exp(-y f)")["leaf"]["remark"]
    assert "mean residual" in studied(MENU["Squared"])["leaf"]["remark"]
    assert "not the lowest point" in studied("-(y - f)^2")["leaf"]["remark"]
    for formula in ("exp(-y f)", "(y + f + 1)^40", "(y - f)^4", "f^f", "f exp(f) - y f"):
        assert exact_leaf(SymbolicLoss(formula).g) is None


@pytest.mark.parametrize(
    ("formula", "target", "kind", "where"),
    [
        (MENU["Poisson"], "counts", "positive", "positive everywhere"),
        (MENU["Gamma"], "amounts", "positive", "positive everywhere"),
        (MENU["Logistic"], "labels", "positive", "positive everywhere"),
        (ZERO_ONE_LOGISTIC, "binary", "positive", "positive everywhere"),
        ("y/f + log f", "amounts", "negative", "y = 0.5, h is negative where f > 1,"),
        (QUANTILE, "numbers", "zero", "zero wherever"),
        (CAUCHY, "numbers", "negative", "negative where f − y < −1 or f − y > 1,"),
        (WELSCH, "numbers", "negative", "f − y > 0.707."),
        (HUBER, "numbers", "flat", "zero where f − y < −1 or f − y > 1."),
        ("(y - f)^4", "numbers", "flat", "zero where f − y = 0."),
        (SQUARED_HINGE, "labels", "flat", "zero where yf > 1."),
    ],
)
def test_it_chooses_a_target_and_says_where_h_fails(formula, target, kind, where):
    study = studied(formula)
    assert (study["target"], study["curvature"]["kind"]) == (target, kind)
    assert where in study["curvature"]["where"].replace("\N{NO-BREAK SPACE}", " ")


def test_a_rule_that_fails_leaves_the_other_one():
    runs = _studied("f - y log f", "numbers")["runs"]
    assert "overflows, or has no value" in runs["newton"]
    assert runs["gradient"]["stages"][-1]["loss"] < runs["gradient"]["stages"][0]["loss"]


def test_it_opens_on_poisson_loss_with_its_menu_recorded_and_light():
    lab = LossLab()
    assert lab.recording[0]["formula"] == lab.formula == "exp(f) - y f"
    assert {study["formula"] for study in lab.recording} == set(MENU.values())
    assert len(gzip.compress(lab._static_html().encode())) < 80_000
    assert "The exact leaf is 0.875. The Newton leaf is 1.400." in lab._still()  # log 2.4, and 7/5
    lab.formula = "exp(-y f)"
    assert "g = -y*np.exp(-f*y)" in lab.code
    assert len(LossLab("exp(-y f)").recording) == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["exp(1000 f)"], "overflows"),
        (["1e300 (y - f)^2"], "overflows"),
        (["(log(y) - f)^2", "labels"], "no real value, when y holds labels"),
        (["y + z"], "“z” is not known"),
        (["f^2", "colours"], "target must be"),
        (["f^2", None, "adaboost"], "rule must be"),
        ([3], "must be text"),
    ],
)
def test_what_it_refuses_and_why(arguments, words):
    with pytest.raises(ValueError, match=words):
        LossLab(*arguments)


@pytest.mark.parametrize("extreme", ["max", "min"])
def test_the_text_compares_all_of_three_values(extreme):
    """A third argument of np.maximum is not compared, but written over."""
    y, f = np.array([1.0, 2, 3, 0.2]), np.array([0.3, -2, 1.4, 0.7])

    def loss(f):
        return np.log1p(np.exp(f)) + getattr(np, extreme)([np.exp(f), y, 2 * f], axis=0) ** 2

    objective, _ = pasted(f"log(1 + exp(f)) + {extreme}({extreme}(exp(f), y), 2f)^2")
    g, h = objective(y, f)
    below, here, above = (loss(f + step) for step in (-1e-4, 0, 1e-4))
    assert g == pytest.approx((above - below) / 2e-4, rel=1e-5)
    assert h == pytest.approx((above - 2 * here + below) / 1e-8, rel=1e-4)
