"""A table of text in Markdown, LaTeX or HTML. Its cells stay text in each."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

_LATEX = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"${char}$" for char in "<>|*"}
    | {char: f"{{{char}}}" for char in "[]"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"–": "--", "∞": r"$\infty$", "≤": r"$\le$", "≥": r"$\ge$", "≠": r"$\ne$"}
    | {"−": "$-$", "×": r"$\times$"}
)


class Table(NamedTuple):
    """The first column names the lines, and the others hold figures."""

    head: Sequence[str]
    body: Sequence[Sequence[str]]
    foot: Sequence[Sequence[str]] = ()

    def markdown(self) -> str:
        """With its columns lined up, to be read as it is too."""
        lines = [[cell.replace("|", r"\|") for cell in row] for row in self._rows()]
        widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
        return "\n".join(
            f"| {' | '.join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])} |"
            for first, *rest in lines
        )

    def latex(self) -> str:
        """A `tabular` that needs no package."""
        lines = [rf"\begin{{tabular}}{{l{'r' * (len(self.head) - 1)}}}", r"\hline"]
        for block in filter(None, ([self.head], self.body, self.foot)):
            lines += [" & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in block]
            lines.append(r"\hline")
        return "\n".join([*lines, r"\end{tabular}"])

    def html(self) -> str:
        """A `table` element."""
        tags = ["th", *["td"] * (len(self.body) + len(self.foot))]
        rows = (
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for tag, row in zip(tags, self._rows(), strict=True)
        )
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    def _rows(self) -> list[Sequence[str]]:
        return [self.head, *self.body, *self.foot]
