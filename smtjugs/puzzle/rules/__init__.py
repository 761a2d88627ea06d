"""The rules that a puzzle can state, each in one class. rule.py says what a rule is."""

from smtjugs.puzzle.rules.first import First
from smtjugs.puzzle.rules.forbid import Forbid, NoDrain, NoTap
from smtjugs.puzzle.rules.limit import Limit
from smtjugs.puzzle.rules.rule import Rule
from smtjugs.puzzle.rules.states import Always, Never
from smtjugs.puzzle.rules.via import Via

KINDS: tuple[type[Rule], ...] = (NoTap, NoDrain, Forbid, Always, Never, Via, First, Limit)
