"""The feed of results from a cursor, and the example wallet that reads it."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from administered import OWNER_KEY, refusal
from databases import program
from support import PATIENCE, ROOT, run, wait_for

WALLET = ROOT / "examples/wallet.py"
# Runs the wallet, and kills it as it is about to run its Nth statement of SQL.
KILLED = """
import itertools, os, runpy, signal, sqlite3, sys
last, counter, connect = int(sys.argv.pop(1)), itertools.count(1), sqlite3.connect
def doomed(*arguments, **options):
    wallet = connect(*arguments, **options)
    wallet.set_trace_callback(lambda _: next(counter) == last and os.kill(os.getpid(), signal.SIGKILL))
    return wallet
sqlite3.connect = doomed
runpy.run_path(sys.argv.pop(1), run_name="__main__")
"""


def ids(results):
    return [result["id"] for result in results]


def restore(dump, platform):
    run(program("psql"), "-Xq", "--single-transaction", "-v", "ON_ERROR_STOP=1", platform.url, input=dump)


def run_wallet(replica, file, killed_at=0):
    options = ["--server", f"http://{replica.admin_address}", "--database", file, "--page-size=2", "--once"]
    env = {"PATH": os.environ["PATH"], "DDZ_ADMIN_KEY": OWNER_KEY}
    command = [sys.executable, "-c", KILLED, str(killed_at), WALLET, *options]
    return subprocess.run(command, env=env, timeout=PATIENCE, check=False).returncode


def balances(file):
    with closing(sqlite3.connect(file)) as wallet:
        return dict(wallet.execute("SELECT player_id, coins FROM balances"))


def owed(results):
    coins = Counter()
    for result in results:
        for seat in result["settled"]["scores"] if result.get("label") else []:
            coins[seat.get("playerId", "house")] += int(seat["delta"])
    return dict(coins)


def test_a_reader_who_follows_games_on_two_replicas_gets_each_once_in_the_same_order(pair):
    seen, (earlier, cursor) = [], pair[0].results()
    with ThreadPoolExecutor(4) as threads:
        playing = [threads.submit(replica.play, 3) for replica in pair * 2]
        while not all(table.done() for table in playing):
            pair.reverse()
            page, cursor = pair[0].results(cursor, page_size=2)
            seen += page
    wait_for("the feed is whole", lambda: len(seen + pair[0].results(cursor)[0]) == 12)
    seen += pair[0].results(cursor)[0]
    assert Counter(result["tableId"] for result in seen) == {table.result(): 3 for table in playing}
    assert len(set(ids(seen))) == 12
    assert pair[1].results()[0] == earlier + seen


def test_a_cursor_that_is_none_is_refused(replica):
    for cursor in ("1", "_", "a_1", "0" * 32 + "_x"):
        assert refusal(replica.results, cursor).metadata["field"] == "cursor"
    assert refusal(replica.results, "0" * 32 + "_9223372036854775807").reason == "BAD_CURSOR"


def test_a_cursor_from_after_a_restored_backup_is_refused_even_once_the_feed_has_passed_it(new_platform, tmp_path):
    lost, restored, wallet = new_platform(), new_platform(), tmp_path / "wallet"
    replica = lost.start()
    _, at_first = replica.results()
    replica.play(2, label="backed up")
    kept, before = replica.results()
    dump = run(program("pg_dump"), lost.url)
    replica.play(2, label="lost")
    gone, after = replica.results(before)
    assert len(gone) == 2 and run_wallet(replica, wallet) == 0
    replica.kill()

    restore(dump, restored)
    replica = restored.start()
    assert refusal(replica.results, after).reason == "BAD_CURSOR"
    replica.play(4, label="since")
    since, _ = replica.results(before)
    assert len(since) == 4 and replica.results(at_first)[0] == kept + since
    assert refusal(replica.results, after).reason == "BAD_CURSOR"
    assert run_wallet(replica, wallet) == 0
    assert balances(wallet) == owed(kept + gone + since)


def test_games_from_before_the_feed_come_first(platform):
    restore((ROOT / "tests/stored/format-1.sql").read_text(), platform)
    old = platform.sql("SELECT id FROM match.games ORDER BY id").split()
    replica = platform.start()
    table = replica.play(1)
    results, _ = replica.results(page_size=1)
    assert len(old) == 2 and ids(results)[:2] == old
    assert table in [result.get("tableId") for result in results[2:]]


def test_a_reader_is_told_when_old_games_were_deleted_unread_and_only_then(platform):
    replica = platform.start()
    _, behind = replica.results()
    replica.play(2)
    replica.admin("CloseTable", table_id=replica.guest().call("CreateTable")["tableId"])
    results, caught_up = replica.results()
    assert len(results) == 3

    pruner = platform.start(DDZ_KEEP_GAMES="1s")
    wait_for("the feed is empty", lambda: platform.sql("SELECT count(*) FROM match.feed") == "0")
    pruner.stop()
    assert refusal(replica.results, behind).reason == "CURSOR_EXPIRED"
    assert replica.results() == ([], caught_up)
    replica.play(1)
    assert len(replica.results(caught_up)[0]) == 1


def test_the_wallet_pays_once_wherever_it_is_killed(platform, tmp_path):
    assert len(WALLET.read_text().splitlines()) < 150
    replica, wallet = platform.start(), tmp_path / "wallet"
    replica.play(1)
    replica.play(3, label="paid")
    replica.play(2, label="paid too")
    results, _ = replica.results()

    # Each run gets one statement further than the last, until one is left alive.
    progress = set()
    for killed_at in range(5, 200):
        status = run_wallet(replica, wallet, killed_at)
        assert balances(wallet) in [owed(results[:count]) for count in (0, 2, 4, 6)]
        progress.add(json.dumps(balances(wallet)))
        if status != -signal.SIGKILL:
            break
    assert status == 0 and len(progress) > 2
    assert balances(wallet) == owed(results) and len(balances(wallet)) == 3


def test_a_void_comes_once_after_its_game_and_the_wallet_takes_the_payment_back(platform, tmp_path):
    replica, wallet = platform.start(), tmp_path / "wallet"
    table = replica.play(2, label="paid")
    (bad, good), cursor = replica.results()
    assert run_wallet(replica, wallet) == 0
    for _ in range(2):
        replica.admin("VoidGames", game_ids=[bad["id"]], reason="collusion")

    (void,), _ = replica.results(cursor)
    assert void["voided"] == {"gameId": bad["id"], "reason": "collusion", "scores": bad["settled"]["scores"]}
    assert (void["tableId"], void["label"]) == (table, "paid") and void["id"] != bad["id"]
    assert run_wallet(replica, wallet) == 0
    assert balances(wallet) == owed([good])
