"""Every shortest plan, from a breadth-first search: counted at once, listed on demand."""

from collections.abc import Iterator, Mapping

from smtjugs.puzzle.moves import Move, State
from smtjugs.puzzle.plan import Plan, listing
from smtjugs.puzzle.space import Space
from smtjugs.running.run import Run


class ShortestPlans:
    """`layers[t]` holds every state that some shortest plan is in after t moves, and maybe more."""

    def __init__(self, space: Space, layers: list[list[State]], run: Run) -> None:
        self._puzzle, self._initial, length = run.puzzle, space.initial, len(layers) - 1
        self._onward: dict[State, list[tuple[Move, State]]] = {}
        ways: dict[State, int] = {}
        for depth in range(length, -1, -1):
            later, ways = ways, {}
            for state in layers[depth]:
                run.tick()
                if depth == length and space.goal.holds(state):
                    ways[state] = 1
                elif depth < length and (
                    onward := [
                        (m, after) for m, _, after in space.successors(state) if after in later
                    ]
                ):
                    self._onward[state] = onward
                    ways[state] = sum(later[after] for _, after in onward)
        self.count = ways[space.initial]

    def __repr__(self) -> str:
        return listing(self, self.count)

    def __iter__(self) -> Iterator[Plan]:
        moves: list[Move] = []
        stack: list[tuple[int, Move | None, State]] = [(0, None, self._initial)]
        while stack:
            depth, move, state = stack.pop()
            if move:
                moves[depth - 1 :] = [move]
            if state in self._onward:
                stack += [(depth + 1, *branch) for branch in reversed(self._onward[state])]
            else:
                yield Plan.of(self._puzzle, moves)


def layers_of(parents: Mapping[State, State | None], run: Run) -> list[list[State]]:
    """A breadth-first search's states, by their distance from the start."""
    layers: list[list[State]] = []
    newest: set[State | None] = {None}
    for state, parent in parents.items():
        run.tick()
        if parent in newest:
            layers.append([])
            newest = set()
        layers[-1].append(state)
        newest.add(state)
    return layers
