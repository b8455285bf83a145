"""The health check passes only while a move can be stored, and all calls work again soon after Postgres does."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from databases import MovableAddress
from replica import Player, seconds_until, works
from support import wait_for

# The promise is 2 s. The rest is for a busy machine.
RECOVERY_SECONDS = 2 + 3


def burst_of_guests(replica, count=48):
    """Fills the connection pool, and gives how many calls failed."""
    with ThreadPoolExecutor(24) as crowd:
        return list(crowd.map(lambda _: works(replica.new_guest), range(count))).count(False)


def assert_down(replica, player):
    wait_for("the health check fails", lambda: not replica.is_healthy())
    # These calls open connections while Postgres is as it is.
    assert burst_of_guests(replica, 24) == 24
    assert not player.can_write()
    assert not replica.is_healthy()


def assert_recovers(replica, player):
    seconds = seconds_until("all is well again", lambda: replica.is_healthy() and player.can_write())
    print(f"recovered in {seconds:.2f} s")
    assert seconds < RECOVERY_SECONDS
    assert burst_of_guests(replica) == 0
    player.move()


def test_the_address_leads_to_a_standby_and_then_back(postgres, folder, serve):
    with postgres.standby(folder / "standby").running() as standby, MovableAddress(postgres) as address:
        replica = serve(address.url).ready()
        player = Player(replica)
        assert burst_of_guests(replica) == 0
        address.move_to(standby)
        assert_down(replica, player)
        assert "Postgres is read-only" in replica.log
        address.move_to(postgres, cut=False)
        assert_recovers(replica, player)


def test_the_old_primary_turns_read_only_and_the_standby_is_promoted(postgres, folder, serve):
    with postgres.standby(folder / "standby").running() as standby, MovableAddress(postgres) as address:
        replica = serve(address.url).ready()
        player = Player(replica)
        assert burst_of_guests(replica) == 0
        postgres.set(default_transaction_read_only="on")
        wait_for("the health check fails", lambda: not replica.is_healthy())
        written = postgres.sql("SELECT pg_current_wal_lsn()")
        caught_up = f"SELECT pg_last_wal_replay_lsn() >= '{written}'"
        wait_for("the standby has caught up", lambda: standby.sql(caught_up) == "t")
        standby.sql("SELECT pg_promote()")
        # The connections in the pool stay open, and lead to the old primary.
        address.move_to(standby, cut=False)
        assert_recovers(replica, player)


def test_connections_that_opened_read_only_are_not_kept(postgres, serve):
    replica = serve(postgres.url()).ready()
    player = Player(replica)
    postgres.sql("ALTER DATABASE ddz SET default_transaction_read_only = on")
    postgres.disconnect()
    assert_down(replica, player)
    postgres.sql("ALTER DATABASE ddz RESET default_transaction_read_only")
    assert_recovers(replica, player)


@pytest.mark.parametrize(
    ("service", "table"), [("match", "match.tables"), ("leaderboard", "leaderboard.board_standings")]
)
def test_health_follows_the_right_to_write(postgres, serve, service, table):
    replica = serve(postgres.url(), service).ready()
    postgres.sql(f"REVOKE UPDATE ON {table} FROM ddz", database="ddz")
    wait_for("the health check fails", lambda: not replica.is_healthy())
    assert "permission denied" in replica.log
    postgres.sql(f"GRANT UPDATE ON {table} TO ddz", database="ddz")
    wait_for("the health check passes", replica.is_healthy)


def test_health_fails_while_commits_wait_for_a_standby_that_is_gone(postgres, serve):
    replica = serve(postgres.url()).ready()
    player = Player(replica)
    postgres.set(synchronous_standby_names="gone")
    wait_for("the health check fails", lambda: not replica.is_healthy())
    time.sleep(1)
    assert not replica.is_healthy()
    postgres.set(synchronous_standby_names="")
    assert_recovers(replica, player)


def test_a_standby_is_named_at_start_up(postgres, serve):
    postgres.set(default_transaction_read_only="on")
    assert "Postgres is read-only" in serve(postgres.url()).error()


@pytest.mark.parametrize("owner", ["ROLE", "DATABASE"])
def test_a_low_connection_limit_is_reported_and_fails_no_call(postgres, serve, owner):
    postgres.sql(f"ALTER {owner} ddz CONNECTION LIMIT 8")
    replica = serve(postgres.url()).ready()
    assert burst_of_guests(replica) == 0
    Player(replica).move()
    assert f"the CONNECTION LIMIT of the {owner.lower()} leaves 8 connections" in replica.log


def test_a_connection_limit_that_is_too_low_stops_the_start(postgres, serve):
    postgres.sql("ALTER ROLE ddz CONNECTION LIMIT 3")
    assert "allows 3 connections to Postgres, and this process needs 4" in serve(postgres.url()).error()
    postgres.sql("ALTER ROLE ddz CONNECTION LIMIT 4")
    Player(serve(postgres.url()).ready()).move()


def test_moves_get_their_connection_back_from_a_pool_that_has_taken_them_all(postgres, serve):
    replica = serve(postgres.url()).ready()
    player = Player(replica)
    assert burst_of_guests(replica) == 0
    postgres.sql("ALTER ROLE ddz CONNECTION LIMIT 4")
    moves = "query LIKE '%match.tables%' OR query LIKE '%match.nodes%'"
    ended = postgres.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'ddz' AND ({moves})")
    assert ended.count("t") >= 3
    wait_for("the limit is met", lambda: "too many connections" in replica.log)
    wait_for("all is well again", lambda: replica.is_healthy() and player.can_write())
    player.move()
