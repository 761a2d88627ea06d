"""A result in Jupyter: the verdict, the picture and the table."""

from html import escape

from smtjugs.puzzle.amounts import counted, format_amount
from smtjugs.puzzle.plan import Step
from smtjugs.puzzle.result import Result
from smtjugs.views.picture import draw
from smtjugs.views.tabular import Table
from smtjugs.views.words import headline, paragraph

_MOST_ROWS = 50


def to_html(result: Result) -> str:
    """An HTML fragment."""
    parts = [paragraph(headline(result), result.reason)]
    parts.append(draw(result, with_verdict=False).as_svg(header=""))
    if plan := result.plan:
        steps = [Step("start", result.puzzle.start_levels), *plan[:_MOST_ROWS]]
        rows = [
            [str(n), step.move, *map(format_amount, step.levels)] for n, step in enumerate(steps)
        ]
        parts.append(Table(["step", "move", *result.puzzle.names], rows).html())
        if plan.length > _MOST_ROWS:
            parts.append(f"<p>… and {counted(plan.length - _MOST_ROWS, 'more move')}.</p>")
    if result.count:
        parts.append(f"<pre>{escape(repr(result.plans))}</pre>")
    return "\n".join(parts)
