"""Write each formula into its page as MathML. One that cannot be read fails the build."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from stagewise._typeset import UnreadableFormula, formula, mathml, set_between_dollars

_LOG = logging.getLogger(__name__)
_TAG = re.compile(r"\s*\\tag\{([^}]*)\}")
_OPENING, _CLOSING = re.compile(r"[(（「]+\Z"), re.compile(r"\A[.,;:?)、。）」]+")


def _write(writer: HTML5Translator, node: nodes.Element) -> None:
    try:
        is_inline = isinstance(node, nodes.math)
        writer.body.append(formula(node.astext()) if is_inline else _displayed(writer, node))
    except UnreadableFormula as error:
        _LOG.warning(str(error), location=node)
        writer.body.append(f"<code>{escape(node.astext())}</code>")
    raise nodes.SkipNode


def _displayed(writer: HTML5Translator, node: nodes.Element) -> str:
    """An equation's number stands apart from it, so that the theme can place it where it fits."""
    tex, number = node.astext().strip(), node.get("number")
    if len(tags := _TAG.findall(tex)) == 1:
        tex, number = _TAG.sub("", tex), tags[0]
    label = f'<span class="eqno">({escape(str(number))})</span>' if number else ""
    opening = writer.starttag(node, "div", "", CLASS="math", **{"data-tex": tex})
    return f"{opening}{label}{mathml(tex, True)}</div>\n"


def _set_tables(app: Sphinx, page: nodes.document, name: str) -> None:
    for raw in page.findall(nodes.raw):
        if raw.astext().startswith('<div class="sw-table"'):
            try:
                raw[:] = [nodes.Text(set_between_dollars(raw.astext()))]
            except UnreadableFormula as error:
                _LOG.warning(str(error), location=name)


def _keep_punctuation_with_math(app: Sphinx, page: nodes.document, name: str) -> None:
    """Browsers will break a line between inline maths and the comma or bracket beside it."""
    for math in list(page.findall(nodes.math)):
        siblings, at = math.parent, math.parent.index(math)
        opening, closing = _take(siblings, at - 1, _OPENING), _take(siblings, at + 1, _CLOSING)
        if opening or closing:
            parts = nodes.Text(opening), math, nodes.Text(closing)
            siblings[at] = nodes.inline("", "", *parts, classes=["book-joined"])


def _take(siblings: nodes.Element, at: int, marks: re.Pattern[str]) -> str:
    """Remove the marks from the text at this place, if it has any, and return them."""
    text = siblings[at] if 0 <= at < len(siblings) else None
    if not (isinstance(text, nodes.Text) and (found := marks.search(text))):
        return ""
    siblings[at] = nodes.Text(marks.sub("", text))
    return found[0]


def _configure(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = "mathml"
    config.math_numfig = False
    config.myst_update_mathjax = False


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    app.add_js_file("fit.js", loading_method="defer")
    app.connect("config-inited", _configure)
    app.connect("doctree-resolved", _set_tables)
    app.connect("doctree-resolved", _keep_punctuation_with_math)
