"""What happens to a session when its player's token changes or stops working."""

import pytest

from administered import Administered
from driver import Refused

PASSWORD = "long enough"


@pytest.fixture(scope="module")
def replica(ddz_bin, postgres):
    started = Administered(ddz_bin, postgres.folder.parent, postgres.url(), {})
    try:
        yield started.ready()
    finally:
        started.kill()


@pytest.fixture
def player(start_driver, language, replica):
    return start_driver(language, replica)


def test_a_session_goes_on_after_a_password_change_and_ends_with_signing_out(player, language):
    player.do("AccountService/Register", {"name": language, "password": PASSWORD})
    player.join(create={})
    changed = player.do("AccountService/ChangePassword", {"oldPassword": PASSWORD, "newPassword": PASSWORD * 2})
    assert player.do("token") == changed["token"]
    player.until("joined")
    player.do("request", {"chat": "still here"})

    player.do("AccountService/SignOutEverywhere")
    assert player.do("token") == ""
    with pytest.raises(Refused) as refusal:
        player.until("ended")
    assert refusal.value.code == 16


def test_a_ban_ends_the_session_with_its_reason(player, replica):
    joined = player.join(create={})
    replica.admin("BanPlayer", player_id=joined["player"]["id"], reason="testing")
    with pytest.raises(Refused, match="BANNED"):
        player.until("ended")
