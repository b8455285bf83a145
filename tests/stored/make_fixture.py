"""Records a database, with the answers that it must always give: `PYTHONPATH=tests python make_fixture.py DDZ NAME`.

Add a fixture when a release changes what is stored. Never change or remove an old one.
"""

import json
import re
import sys
from pathlib import Path

from conftest import running_server
from support import call, run, wait_for

ACCOUNT = {"name": "地主 Ana", "password": "only for this fixture"}
OPTIONS = {"bidding": "BIDDING_ROB", "doubling": True, "stake": 5, "cap": 32, "bot_delay_ms": 0, "turn_seconds": 3600}


def record(server):
    """Plays two games and part of a third. Gives the calls whose answers are kept."""
    guest = call(server.address, "AccountService/CreateGuest", {"name": "guest"})
    token, player = guest["token"], {"player_id": guest["player"]["id"]}
    call(server.address, "AccountService/Register", ACCOUNT, token)
    table = {
        "table_id": call(server.address, "MatchService/CreateTable", {"bots": 2, "options": OPTIONS}, token)["tableId"]
    }

    def ask(method, **fields):
        return call(server.address, f"MatchService/{method}", table | fields, token)

    def waits_for_us():
        state = ask("GetTable")
        return ("turn" in state["view"] or state["view"]["phase"] == "PHASE_WAITING") and state

    games = []
    while len(games) < 2 or len(wait_for("a turn", waits_for_us)["view"].get("moves", [])) < 9:
        state = wait_for("a turn", waits_for_us)
        if "turn" in state["view"]:
            ask("Act", action=ask("GetHint")["actions"][0])
        else:
            games.append(state["table"]["lastResult"]["gameId"])
            ask("Chat", text="再来一局")
            ask("SetReady", ready=True, entropy=f"game {len(games)}")
    wait_for("the scores", lambda: call(server.address, "LeaderboardService/GetPlayerStats", player).get("games") == 2)

    calls = [("MatchService/GetGame", {"game_id": game}) for game in games]
    calls += [("LeaderboardService/GetLeaderboard", {}), ("LeaderboardService/GetPlayerStats", player)]
    calls += [("LeaderboardService/ListPlayerGames", player), ("MatchService/GetTable", table)]
    answers = [
        {"call": name, "request": request, "answer": call(server.address, name, request, token)}
        for name, request in calls
    ]
    # Loading a table extends its turn.
    del answers[-1]["answer"]["seq"], answers[-1]["answer"]["table"]["turns"]
    return answers


if __name__ == "__main__":
    binary, name = sys.argv[1:]
    path = Path(__file__).parent / name
    with running_server(binary, []) as server:
        expected = {"account": ACCOUNT, "answers": record(server)}
        dump = run("pg_dump", "--no-owner", *server.postgres)
    path.with_suffix(".json").write_text(json.dumps(expected, ensure_ascii=False) + "\n")
    # Older versions of psql do not know \restrict.
    path.with_suffix(".sql").write_text(re.sub(r"^(--.*|\\(un)?restrict .*)?\n", "", dump, flags=re.M))
