"""Turn a typeset formula back into LaTeX, from the MathML that it keeps for screen readers."""

from bs4 import Tag

#: The LaTeX of each element that arranges its children. Any other just lists them.
_TEMPLATES = {
    "msub": "{}_{{{}}}",
    "munder": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "munderover": "{}_{{{}}}^{{{}}}",
    "mfrac": r"\frac{{{}}}{{{}}}",
    "msqrt": r"\sqrt{{{}}}",
    "mover": r"\overset{{{1}}}{{{0}}}",
    "mspace": r"\ ",
}
_ESCAPES = str.maketrans({"{": r"\{", "}": r"\}", "\xa0": r"\ "})


def latex_of(typeset: Tag) -> str:
    """The source is taken as it is, if the MathML holds it."""
    if annotation := typeset.find("annotation"):
        return annotation.get_text()
    math = typeset if typeset.name == "math" else typeset.find("math")
    return _latex(math) if isinstance(math, Tag) else r"\unreadable"


def _latex(element: Tag) -> str:
    if element.name in ("mi", "mn", "mo", "mtext"):
        text = element.get_text()
        is_string = element.get("mathvariant") == "monospace"
        return rf"\texttt{{{text}}}" if is_string else text.translate(_ESCAPES)
    parts = [_latex(child) for child in element.children if isinstance(child, Tag)]
    if template := _TEMPLATES.get(element.name):
        if element.name == "msqrt":
            parts = ["".join(parts)]
        return template.format(*parts, "", "", "")
    return "".join(parts).replace(r"}\texttt{", "")
