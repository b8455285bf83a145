"""What people really type and paste into `ddz play`."""

import json

from console import CTRL_C, ENTER, ESC
from support import guest


def make_table(server, name):
    return guest(server.address, name)("CreateTable")["code"]


def test_a_name_that_the_server_tidies_is_one_guest_even_after_notepad(play, tmp_path):
    for _ in range(2):
        console = play("--name", "小明（上海）", "--config-dir", str(tmp_path))
        console.expect("Play the bots")
        console.type(CTRL_C)
        assert console.exit_code() == 0
        file = tmp_path / "identities.json"
        text = file.read_text()
        file.write_text(text, "utf-8-sig", newline="\r\n")
    [players] = json.loads(text)["servers"].values()
    assert len(players) == 1


def test_clients_that_start_together_under_one_name_make_one_guest(play, tmp_path):
    for console in [play("--name", "twice", "--config-dir", str(tmp_path)) for _ in range(4)]:
        console.expect("Play the bots")
    [players] = json.loads((tmp_path / "identities.json").read_text())["servers"].values()
    assert len(players) == 1


def test_codes_and_links_are_pasted_as_they_come(play, server):
    code = make_table(server, "host")
    console = play("--name", "paster")
    link = f"{server.url}/#/table/{code}"
    pastes = [f"{code}。", f"【{code}】", f"房间号：{code}", f"{code}\u200b", f"{link} 快来", f"{link}?from=chat"]
    for text in [*pastes, f"{'Come and play! ' * 20}\r{link}\rthanks"]:
        console.expect("Play the bots")
        console.paste(text)
        console.type(ENTER)
        console.expect(f"(?s)Table {code}.*Ready")
        console.type("ｑ" + ENTER)
    console.expect("Play the bots")
    console.type("ｊ")
    console.paste(f"{server.url}/#/watch/{code}")
    console.type(ENTER)
    console.expect(f"Table {code} · watching")
    console.type(ESC)
    console.expect("Play the bots")


def test_an_invitation_link_names_the_server_too(play, server):
    code = make_table(server, "host")
    play("--name", "invited", "--join", f"快来 {server.url}/#/table/{code}。", url=None).expect(f"Table {code}")


def test_a_bid_is_typed_through_a_chinese_input_method(play, server):
    console = play("--name", "bidder")
    console.expect("Play the bots")
    # Call and rob, with two easy bots that do not pause: a person always gets a say.
    console.type("n\x1b[D\t\x1b[D\t\x1b[C" + "\t" * 13 + "０" + ENTER)
    console.expect("do you want to be landlord")
    console.type("叫！" + ENTER)
    console.until(lambda: "Base" in console.text() or "×2" in console.text(), "the auction to go on")
    assert "Type one of" not in console.text()
