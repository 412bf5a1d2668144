"""Points, tie-breaks and the cross-table, from the results of the games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

POINTS_FOR_A_WIN = 2

Result = Mapping[int, bool]  # of one finished game: whether each member at it won


@dataclass(frozen=True)
class Line:
    member: int
    rank: int  # shared by those whom neither points nor the tie-break part
    played: int
    wins: int
    points: int
    tie_break: int  # Sonneborn–Berger: the points of each opponent beaten, each time
    victories: Mapping[int, int]  # over each opponent


def table(members: Sequence[int], results: Iterable[Result]) -> list[Line]:
    """The leader first. Equals keep the order in which they were given."""
    played, wins = Counter[int](), Counter[int]()
    victories = {member: Counter[int]() for member in members}
    for result in results:
        winners = [member for member, has_won in result.items() if has_won]
        played.update(result.keys())
        wins.update(winners)
        for winner, loser in product(winners, result.keys() - winners):
            victories[winner][loser] += 1
    points = {member: POINTS_FOR_A_WIN * wins[member] for member in members}
    scores = {
        m: (points[m], sum(points[each] for each in victories[m].elements())) for m in members
    }
    order = sorted(members, key=scores.__getitem__, reverse=True)
    ranked = [scores[member] for member in order]
    return [
        Line(m, ranked.index(scores[m]) + 1, played[m], wins[m], *scores[m], victories[m])
        for m in order
    ]
