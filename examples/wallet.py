#!/usr/bin/env python3
"""A studio's wallet, which pays each result of ddz exactly once.

    DDZ_ADMIN_KEY=... examples/wallet.py --server http://127.0.0.1:50070 --database wallet.sqlite

It pays only games that have a label, which only SeatPlayers can give. The payments of a page and the cursor after that
page are stored in one transaction, so a crash at any moment repeats nothing and loses nothing.

To keep balances from going negative, give SeatPlayers each player's unreserved balance in max_losses, and -1 for a bot.
It refuses a balance of 0.
"""

import argparse
import http.client
import json
import os
import sqlite3
import sys
import time
import urllib.error
import urllib.request
from typing import Any

SCHEMA = """
CREATE TABLE IF NOT EXISTS balances (player_id TEXT PRIMARY KEY, coins INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS payments (result_id TEXT, player_id TEXT, coins INTEGER, PRIMARY KEY (result_id, player_id));
CREATE TABLE IF NOT EXISTS progress (only_row INTEGER PRIMARY KEY, cursor TEXT NOT NULL);
INSERT OR IGNORE INTO progress VALUES (1, '');
"""


class Refused(Exception):
    """An answer that trying again will not change."""

    def __init__(self, body: dict[str, Any]) -> None:
        super().__init__(body.get("message"))
        self.reasons = [detail.get("debug", {}).get("reason") for detail in body.get("details", [])]


def list_results(server: str, key: str, cursor: str, page_size: int) -> Any:
    """One page of the feed. It keeps trying while the server is away."""
    request = urllib.request.Request(
        f"{server.rstrip('/')}/doudizhu.v1.AdminService/ListResults",
        json.dumps({"cursor": cursor, "page_size": page_size}).encode(),
        {"content-type": "application/json", "authorization": f"Bearer {key}"},
    )
    while True:
        try:
            with urllib.request.urlopen(request, timeout=30) as reply:
                return json.load(reply)
        except (OSError, http.client.HTTPException) as error:
            if isinstance(error, urllib.error.HTTPError) and error.code not in (502, 503, 504):
                raise Refused(json.load(error)) from error
            print(f"waiting for the server: {error}", file=sys.stderr)
            time.sleep(1)


def payments(wallet: sqlite3.Connection, result: dict[str, Any]) -> list[tuple[str, int]]:
    """Who gets how much for one result."""
    if "settled" in result and result.get("label"):
        # Bots have no id: the house pays and takes their part. JSON has 64-bit numbers as text, and leaves out a 0.
        return [(seat.get("playerId", "house"), int(seat.get("delta", 0))) for seat in result["settled"]["scores"]]
    if "voided" in result:
        # A settled result's id is its game's.
        paid = "SELECT player_id, -coins FROM payments WHERE result_id = ?"
        return wallet.execute(paid, [result["voided"]["gameId"]]).fetchall()
    return []


def pay(wallet: sqlite3.Connection, result: dict[str, Any]) -> None:
    # The cursor alone is enough, until a restored backup or a second copy of this program shows a result again.
    if wallet.execute("SELECT 1 FROM payments WHERE result_id = ?", [result["id"]]).fetchone():
        return
    for player, coins in payments(wallet, result):
        wallet.execute(
            "INSERT INTO payments VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET coins = coins + excluded.coins",
            [result["id"], player, coins],
        )
        wallet.execute(
            "INSERT INTO balances VALUES (?, ?) ON CONFLICT DO UPDATE SET coins = coins + excluded.coins",
            [player, coins],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Pays each result of ddz into a wallet, exactly once.")
    parser.add_argument("--server", default="http://127.0.0.1:50070", help="the server's admin port")
    parser.add_argument("--database", default="wallet.sqlite", help="where the wallet is kept")
    parser.add_argument("--page-size", type=int, default=100, help="how many results share a transaction")
    parser.add_argument("--once", action="store_true", help="stop on catching up")
    options = parser.parse_args()
    key = os.environ.get("DDZ_ADMIN_KEY", "").strip() or sys.exit("error: set DDZ_ADMIN_KEY to a backend's key")

    wallet = sqlite3.connect(options.database, isolation_level=None)
    wallet.executescript(SCHEMA)
    while True:
        (cursor,) = wallet.execute("SELECT cursor FROM progress").fetchone()
        try:
            page = list_results(options.server, key, cursor, options.page_size)
        except Refused as refusal:
            if "BAD_CURSOR" not in refusal.reasons:
                sys.exit(f"error: {refusal}")
            print("ddz was restored from a backup; reading its feed again", file=sys.stderr)
            wallet.execute("UPDATE progress SET cursor = ''")
            continue
        wallet.execute("BEGIN IMMEDIATE")
        for result in page.get("results", []):
            pay(wallet, result)
        wallet.execute("UPDATE progress SET cursor = ?", [page["nextCursor"]])
        wallet.execute("COMMIT")
        if not page.get("results"):
            if options.once:
                return
            time.sleep(1)


if __name__ == "__main__":
    main()
