"""`ddz admin`."""

import json
import re
import subprocess

import pytest

from administered import OWNER_KEY
from support import PATIENCE


@pytest.fixture
def admin(ddz_bin, replica):
    def run(*arguments, key=OWNER_KEY):
        env = {"DDZ_ADMIN_SERVER": replica.admin_address, "DDZ_ADMIN_KEY": key}
        command = [ddz_bin, "admin", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE, check=False)

    return run


def test_every_call_is_a_command_with_help(admin, replica):
    listed = admin("--help").stdout
    for call in replica.admin("GetOwnKey")["calls"]:
        command = re.sub("(?<!^)(?=[A-Z])", "-", call).lower()
        assert re.search(rf"^  {command} +[A-Z]", listed, re.MULTILINE), command
    assert "The most that each seat can lose" in admin("seat-players", "--help").stdout


def test_flags_become_the_request(admin, replica):
    key = json.loads(admin("create-key", "--key-name", "shop", "--role", "Backend").stdout)["secret"]
    guest = replica.guest()
    seat = ["seat-players", "--player-ids", f"bot,{guest.id},bot", "--games=２", "--options", '{"stake": 5}']
    table = json.loads(admin(*seat, key=f"{key}\r\n").stdout)["tableId"]
    assert guest.call("FindTable")["seat"] == 2 and guest.table(table)["options"]["stake"] == 5
    switches = json.loads(admin("set-switches", "--chat", "off").stdout)["switches"]
    assert [name for name, on in switches.items() if not on] == ["chat"]
    assert json.loads(admin("get-live-counts").stdout)["playersQueued"] == 0


def test_text_from_others_cannot_command_the_terminal(admin, replica):
    label = "\x1b]0;x\x07\x9b2J\x7f\u202e\n安"
    table = replica.seat(replica.guest(), label=label)
    shown = admin("list-live-tables").stdout
    assert "安" in shown and shown.replace("\n", "").isprintable()
    assert json.loads(shown)["labels"][table] == label


def test_each_mistake_gets_one_line_that_says_what_to_do(admin, replica):
    for done, complaint in [
        (admin("list-keys", key=""), "set DDZ_ADMIN_KEY"),
        (admin("list-keys", key=replica.new_key("moderator")), "WRONG_ROLE"),
        (admin("list-keys", "--server", replica.address), "--admin-listen"),
        (admin("create-key", "--role", "king"), "--role: give one of owner, moderator, backend"),
        (admin("seat-players", "--games", "many"), "--games: give a number"),
        (admin("seat-players", "--options", '{"steak": 1}'), "steak"),
        (admin("announce", "--lang", "zh"), "不能为空"),
    ]:
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
        assert complaint in done.stderr
