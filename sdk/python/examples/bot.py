"""Plays one game against two bots: python bot.py ADDRESS..."""

import sys

from ddz import Client, Turn, v1

client = Client(sys.argv[1:] or "127.0.0.1:50051")
table = v1.CreateTableRequest(bots=2, options=v1.Options(bot_delay_ms=200))
session = client.join(v1.PlayRequest.Join(guest_name="python", create=table, wait_for_ready=True))
session.ready()
for update in session:
    match update:
        case Turn():
            update.act(update.hints()[0])  # Put your own strategy here.
        case v1.Acted(seat=seat, action=action):
            print(session.seq, "seat", seat, action.play or f"bids {action.bid}", flush=True)
        case v1.Settled(game_id=game_id, scores=scores):
            print("game", game_id, *(score.delta for score in scores))
            session.leave()
