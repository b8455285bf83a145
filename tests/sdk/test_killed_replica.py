"""Each example bot, from its installed package, plays a game through the death of its replica."""

import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from replica import Replica
from support import PATIENCE, ROOT, call, require, run

EXAMPLES = {
    "python": ROOT / "sdk/python/examples/bot.py",
    "typescript": ROOT / "sdk/typescript/examples/bot.ts",
    "csharp": ROOT / "sdk/csharp/Example/Bot.cs",
}
HOSTS = ["python", "node", "imitated wechat", "imitated cocos", "dotnet", "imitated unity"]


@pytest.fixture(scope="module")
def bots(packages, python, node_project, dotnet_program, tmp_path_factory):
    require("mono", "csc")
    on_mono = tmp_path_factory.mktemp("mono") / "bot.exe"
    sources = [*(packages / "io.ddz.sdk").rglob("*.cs"), Path(__file__).parent / "hosts/MainThread.cs"]
    run("csc", "-langversion:9", "-r:System.Net.Http.dll", f"-out:{on_mono}", *sources)
    return {
        "python": [python, EXAMPLES["python"]],
        "node": ["node", node_project / "bot.ts"],
        "imitated wechat": ["node", node_project / "imitate.js", "wechat"],
        "imitated cocos": ["node", node_project / "imitate.js", "cocos"],
        "dotnet": dotnet_program(EXAMPLES["csharp"]),
        "imitated unity": ["mono", on_mono],
    }


@pytest.fixture(scope="module")
def replicas(ddz_bin, postgres):
    with ExitStack() as stack:
        started = [Replica(ddz_bin, postgres.folder.parent, postgres.url(), "all", {}) for _ in range(2)]
        for replica in started:
            stack.enter_context(replica.process)
            stack.callback(replica.process.kill)
        yield [replica.ready() for replica in started]


@pytest.fixture(scope="module")
def games(bots, replicas):
    """What each bot printed, and its exit status. They share one kill, since the takeover takes seconds."""
    addresses = [replica.address for replica in replicas]
    with ExitStack() as stack:
        playing, first_lines = {}, {}
        for host, command in bots.items():
            bot = playing[host] = subprocess.Popen([*command, *addresses], stdout=subprocess.PIPE, bufsize=0)
            stack.enter_context(bot)
            stack.callback(bot.kill)
            first_lines[host] = bot.stdout.readline()
            # It waits for the others, so that no game is over before the kill.
            bot.send_signal(signal.SIGSTOP)
        replicas[0].process.kill()
        replicas[0].process.wait()
        for bot in playing.values():
            bot.send_signal(signal.SIGCONT)
        return {
            host: ((first_lines[host] + bot.communicate(timeout=PATIENCE)[0]).decode().splitlines(), bot.returncode)
            for host, bot in playing.items()
        }


@pytest.mark.parametrize("host", HOSTS)
def test_the_bot_plays_its_game_and_hears_each_move_once(host, games, replicas):
    lines, status = games[host]
    assert status == 0, lines
    _, game_id, *deltas = lines.pop().split()
    game = call(replicas[1].address, "MatchService/GetGame", {"gameId": game_id})["game"]
    assert deltas == [score["delta"] for score in game["result"]["scores"]]

    moves = [move for deal in game["deals"] for move in deal["moves"]]
    heard = [line.split(" ", 3) for line in lines]
    assert [(int(seat), "" if cards.startswith("bids") else cards) for _, _, seat, cards in heard] == [
        (move["seat"], move["action"].get("play", "")) for move in moves
    ]
    own_seat = next(score["seat"] for score in game["result"]["scores"] if "playerId" in score)
    assert {move["by"] for move in moves if move["seat"] == own_seat} == {"ACTOR_PLAYER"}


def test_each_example_has_at_most_20_lines(language):
    assert len(EXAMPLES[language].read_text().splitlines()) <= 20
