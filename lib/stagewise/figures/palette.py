"""The one palette. Figures draw in the light colours, and CSS swaps them in dark mode."""

# Orange against blue survives every common form of colour blindness.
_LIGHT_AND_DARK = {
    "ink": ("#1f2733", "#e3e8ef"),
    "muted": ("#5a6575", "#a6b0bf"),
    "grid": ("#d9dee6", "#39424f"),
    "paper": ("#ffffff", "#14181e"),
    "panel": ("#f5f7fa", "#1d232c"),
    "positive": ("#b85207", "#f2a354"),
    "negative": ("#1c6bb0", "#6db3f2"),
    "accent": ("#7a45ad", "#c7a1ee"),
    "second": ("#0a7a5e", "#4fcba6"),
    "alert": ("#b3263e", "#ff8fa0"),
}
LIGHT = {role: light for role, (light, _) in _LIGHT_AND_DARK.items()}

INK, MUTED, GRID, PAPER = LIGHT["ink"], LIGHT["muted"], LIGHT["grid"], LIGHT["paper"]
POSITIVE, NEGATIVE = LIGHT["positive"], LIGHT["negative"]
ACCENT, SECOND, ALERT = LIGHT["accent"], LIGHT["second"], LIGHT["alert"]
_IN_TURN = (ACCENT, SECOND, POSITIVE, NEGATIVE, MUTED)  # for the lines of one panel


def css_variables() -> str:
    """The palette as `--sw-ROLE`, following the book's theme or JupyterLab's."""
    light, dark = (
        "".join(f"--sw-{role}:{pair[mode]};" for role, pair in _LIGHT_AND_DARK.items())
        for mode in (0, 1)
    )
    in_the_dark = "html[data-theme=dark],body[data-jp-theme-light=false]"
    return f":root{{{light}}}@media screen{{{in_the_dark}{{{dark}}}}}"
