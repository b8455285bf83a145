"""Whole games of uniformly random legal moves: ddz's rules library beside OpenSpiel's C++ dou_dizhu."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from importlib.metadata import version
from typing import NamedTuple

import pyspiel  # type: ignore[import-not-found]

GOAL = 20
# ddz plays this many times as many games, so that both sides run about equally long.
DDZ_SHARE = 20
DEALING_ACTIONS = 52


class Round(NamedTuple):
    games_per_second: float
    moves_per_game: float
    allocations: int = 0


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ddz_round(program: str, games: int, workload: str = "search") -> Round:
    started = children_cpu_seconds()
    result = json.loads(subprocess.run([program, str(games), workload], check=True, stdout=subprocess.PIPE).stdout)
    return Round(games / (children_cpu_seconds() - started), result["moves"] / games, result["allocations"])


def openspiel_round(games: int) -> Round:
    """Each game is one call into C++, where the dealing, the bots and the rules all run."""
    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    moves = 0
    started = time.process_time()
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number() - DEALING_ACTIONS
    return Round(games / (time.process_time() - started), moves / games)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench rules", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--games", type=int, default=30_000, help="OpenSpiel's games in each round")
    parser.add_argument("--rounds", type=int, default=5, help="the figures are the medians of these")
    args = parser.parse_args()
    if min(args.games, args.rounds) < 1:
        parser.error("--games and --rounds must be at least 1")

    ours, theirs = [], []
    for number in range(1, args.rounds + 1):
        ours.append(ddz_round(args.program, args.games * DDZ_SHARE))
        theirs.append(openspiel_round(args.games))
        speeds = f"ddz {ours[-1].games_per_second:,.0f}, OpenSpiel {theirs[-1].games_per_second:,.0f}"
        print(f"round {number}: {speeds} games per CPU second", file=sys.stderr)

    ddz, openspiel = (statistics.median(one.games_per_second for one in side) for side in (ours, theirs))
    allocations = sum(one.allocations for one in ours)
    table = ddz_round(args.program, args.games, "table")
    result = {
        "benchmark": "rules",
        "ratio": round(ddz / openspiel, 2),
        "allocations": allocations,
        "ddz": {"games_per_second": round(ddz), "moves_per_game": round(ours[0].moves_per_game, 1)},
        "table": {"games_per_second": round(table.games_per_second)},
        "openspiel": {
            "games_per_second": round(openspiel),
            "moves_per_game": round(theirs[0].moves_per_game, 1),
            "version": version("open_spiel"),
        },
        "goals_met": ddz >= GOAL * openspiel and allocations == 0,
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
