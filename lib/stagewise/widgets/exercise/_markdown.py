"""An author's Markdown as HTML, with its maths as MathML so that it needs no typesetter."""

from inspect import cleandoc
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from stagewise._typeset import formula, with_punctuation_joined


def _rule(display: bool) -> Any:
    return lambda self, tokens, at, options, env: formula(tokens[at].content.strip(), display)


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_MARKDOWN.use(dollarmath_plugin, double_inline=True, allow_labels=False)
_MARKDOWN.add_render_rule("math_inline", _rule(False))
_MARKDOWN.add_render_rule("math_inline_double", _rule(True))
_MARKDOWN.add_render_rule("math_block", _rule(True))


def to_html(text: str) -> str:
    return with_punctuation_joined(_MARKDOWN.render(cleandoc(text)).strip())
