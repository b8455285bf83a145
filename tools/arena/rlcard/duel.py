"""A bot against RLCard's rule agent, as the DouZero paper measures it. The agent sits behind a BotService."""

import argparse
import json
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import grpc
from douzero.env.game import GameEnv  # type: ignore[import-not-found]
from douzero.evaluation.rlcard_agent import (  # type: ignore[import-not-found]
    EnvCard2RealCard,
    RealCard2EnvCard,
    RLCardAgent,
)
from rlcard.games.doudizhu.utils import CARD_TYPE  # type: ignore[import-not-found]

sys.path.append(str(Path(__file__).resolve().parents[3] / "proto"))
messages: Any = grpc.protos("doudizhu/v1/bot.proto")

ROLES = ["landlord", "landlord_down", "landlord_up"]
# Each of the 27,471 plays, with its kind and rank.
PLAYS = CARD_TYPE[0]


def numbers(text: str) -> list[int]:
    return [] if text == "pass" else sorted(RealCard2EnvCard[letter] for letter in text)


def letters(cards: list[int]) -> str:
    return "".join(EnvCard2RealCard[card] for card in cards)


def is_legal(play: str, to_beat: str) -> bool:
    """DouZero's engine lists a few plays, such as both jokers as kickers, that RLCard's rules and ours lack."""
    if play not in PLAYS:
        return not play
    kind = PLAYS[play][0][0]
    return not to_beat or kind in ("bomb", "rocket", PLAYS[to_beat][0][0])


def choose(view: Any) -> str:
    """Sets DouZero's engine to the view, and asks the agent."""
    game = GameEnv({})
    role = game.acting_player_position = ROLES[(view.seat - view.landlord) % 3]
    game.card_play_action_seq = [numbers(move.action.play) for move in view.moves]
    players = [ROLES[(move.seat - view.landlord) % 3] for move in view.moves if move.action.play != "pass"]

    seen = game.info_sets[role]
    seen.player_hand_cards = numbers(view.hand)
    seen.legal_actions = [play for play in game.get_legal_card_play_actions() if is_legal(letters(play), view.to_beat)]
    seen.last_move = game.get_last_move()
    # The agent writes into these lists.
    seen.last_two_moves = [list(move) for move in game.get_last_two_moves()]
    seen.last_pid = players[-1] if players else "landlord"
    return letters(RLCardAgent(role).act(seen)) or "pass"


def decide(body: bytes, context: grpc.ServicerContext) -> bytes:
    request = messages.DecideRequest.FromString(body)
    random.seed(request.seed)
    return bytes(messages.DecideResponse(action={"play": choose(request.view)}).SerializeToString())


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench rlcard", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("--player", default="expert", help="any player of `ddz arena`")
    parser.add_argument("--decks", type=int, default=2000, help="each is played twice, with the sides swapped")
    args = parser.parse_args()

    # One thread, because the agent draws from the global generator.
    server = grpc.server(ThreadPoolExecutor(max_workers=1))
    methods: dict[str, grpc.RpcMethodHandler[bytes, bytes]] = {"Decide": grpc.unary_unary_rpc_method_handler(decide)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("doudizhu.v1.BotService", methods)])
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    command = [args.program, "arena", args.player, address, "--decks", str(args.decks)]
    arena = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    server.stop(None)

    print(arena.stdout, end="", file=sys.stderr)
    standing = re.search(r"WP (\S+) ± (\S+), ADP (\S+) ± (\S+)", arena.stdout)
    if arena.returncode or not standing:
        sys.exit("the duel did not finish")
    figures = dict(zip(["wp", "wp_error", "adp", "adp_error"], map(float, standing.groups()), strict=True))
    # The goals are the figures that DouZero published.
    goals_met = figures["wp"] > 0.889 and figures["adp"] > 2.288
    print(
        json.dumps(
            {"benchmark": "rlcard", "player": args.player, "decks": args.decks, **figures, "goals_met": goals_met}
        )
    )


if __name__ == "__main__":
    main()
