"""The pairing of a Swiss round: players meet those near them in the standings. It is pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from math import ceil

import networkx

_BYE = ""  # The opponent of whoever has none.
_TABLES_TO_SWAP_ACROSS = 4  # Further away, the players are too far apart in the standings.

_Meetings = Mapping[str, Counter[str]]


def pair(ranked: Sequence[str], earlier: Iterable[Sequence[str]], size: int) -> list[list[str]]:
    """Tables for the players, who are best first. A table of one, here or `earlier`, is a bye."""
    met: _Meetings = defaultdict(Counter)
    for table in earlier:
        for one, other in combinations([*table, _BYE] if len(table) == 1 else table, 2):
            met[one][other] += 1
            met[other][one] += 1
    return _in_pairs(ranked, met) if size == 2 else _in_groups(ranked, met, size)


def _in_pairs(ranked: Sequence[str], met: _Meetings) -> list[list[str]]:
    waiting, tables = [*ranked, *[_BYE] * (len(ranked) % 2)], []
    # If each of a group has met fewer than half of the others, all can be paired without a rematch
    # (Dirac's theorem). So only so many need the matching, which takes cubic time.
    enough = 2 * max(len(met[player]) for player in waiting) + 2
    while len(waiting) > enough:
        first = waiting.pop(0)
        second = next(other for other in waiting if not met[first][other])
        waiting.remove(second)
        tables.append([first, second])
    return tables + _best_matching(waiting, met)


def _best_matching(players: Sequence[str], met: _Meetings) -> list[list[str]]:
    """The fairest bye, then the fewest rematches, then the nearest opponents."""
    rematch = len(players) ** 3
    repeated_bye = rematch * len(players) * (1 + max(met[player].total() for player in players))
    graph = networkx.Graph()
    for one, other in combinations(range(len(players)), 2):
        penalty = repeated_bye if players[other] == _BYE else rematch
        cost = met[players[one]][players[other]] * penalty + (other - one) ** 2
        graph.add_edge(one, other, weight=cost)
    pairs = sorted(map(sorted, networkx.min_weight_matching(graph)))
    return [[players[n] for n in each if players[n] != _BYE] for each in pairs]


def _in_groups(ranked: Sequence[str], met: _Meetings, size: int) -> list[list[str]]:
    """Tables differ by one player at most. Each seat goes to whoever has met the table least."""
    waiting, tables, met_by_table = list(ranked), [], []
    for tables_left in range(ceil(len(ranked) / size), 0, -1):
        table, meetings = list[str](), Counter[str]()
        for _ in range(ceil(len(waiting) / tables_left)):
            table.append(player := min(waiting, key=meetings.__getitem__))
            waiting.remove(player)
            meetings.update(met[player])
        tables.append(table)
        met_by_table.append(meetings)
    while _swap_seats(tables, met_by_table, met):
        pass
    return tables


def _swap_seats(tables: list[list[str]], met_by_table: list[Counter[str]], met: _Meetings) -> bool:
    """One pass of the swaps that spare a rematch, which the last tables filled often have."""
    swapped = False
    for a, b in combinations(range(len(tables)), 2):
        if b - a > _TABLES_TO_SWAP_ACROSS:
            continue
        here, there = met_by_table[a], met_by_table[b]
        for i, j in product(range(len(tables[a])), range(len(tables[b]))):
            one, other = tables[a][i], tables[b][j]
            if here[other] + there[one] - 2 * met[one][other] < here[one] + there[other]:
                tables[a][i], tables[b][j], swapped = other, one, True
                for meetings, leaving, coming in (here, one, other), (there, other, one):
                    meetings.subtract(met[leaving])
                    meetings.update(met[coming])
    return swapped
