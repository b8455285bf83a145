"""Serves a bot that plays its lowest card: python serve_bot.py 127.0.0.1:50080"""

import sys

from ddz import BotServer, v1

RANKS = "3456789TJQKA2BR"


def decide(request: v1.DecideRequest) -> v1.Action:
    view = request.view
    if view.phase == v1.PHASE_BIDDING:
        return v1.Action(rob=False) if view.options.bidding == v1.BIDDING_ROB else v1.Action(bid=0)
    if view.phase == v1.PHASE_DOUBLING:
        return v1.Action(doubling=1)
    lowest = next(rank for rank in RANKS if rank in view.hand)
    return v1.Action(play="pass" if view.to_beat else lowest)


BotServer(decide, sys.argv[1]).wait()
