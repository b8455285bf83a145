"""What a player can do to their own account, and the operator for them."""

from concurrent.futures import ThreadPoolExecutor

from administered import QUICK, ask, refusal
from people import PASSWORD, Member, account_call, board, holds_everywhere, own, play_a_game, reason, verdict
from support import wait_for


def sign_in(replica, name, password=PASSWORD):
    return account_call(replica, "SignIn", name=name, password=password)


def test_a_new_name_signs_in_frees_the_old_one_and_reaches_the_board(replica):
    ana, bo = Member(replica, "Anneliese"), Member(replica)
    table = ana.call("CreateTable", bots=2, options=QUICK, wait_for_ready=True)["tableId"]
    play_a_game(table, ana)
    assert reason(own, ana, "ChangeName", name=bo.name.upper()) == "NAME_TAKEN"
    assert reason(own, ana, "ChangeName", name="Bot 2") == "BAD_NAME"
    assert own(ana, "ChangeName", name="ANNELIESE")["player"]["name"] == "ANNELIESE"
    changed = own(ana, "ChangeName", name=" 安娜\n")
    assert changed["player"] == {"id": ana.id, "name": "安娜", "registered": True}
    assert verdict(replica, changed["token"]) == verdict(replica, ana.token) == "OK"
    assert sign_in(replica, "安娜")["player"]["id"] == ana.id
    assert Member(replica, "Anneliese").id != ana.id
    assert own(ana, "GetAccount")["account"]["formerNames"] == ["Anneliese", "ANNELIESE"]
    wait_for("the board has it", lambda: board(replica).get(ana.id, {}).get("player") == changed["player"])


def test_a_game_under_a_guests_old_name_does_not_bring_that_back(replica):
    guest = replica.guest("a long old name")
    table = guest.call("CreateTable", bots=2, options=QUICK, wait_for_ready=True)["tableId"]
    play_a_game(table, guest)
    own(guest, "ChangeName", name="new")
    wait_for("the board has it", lambda: board(replica).get(guest.id, {}).get("player", {}).get("name") == "new")
    play_a_game(table, guest)
    wait_for("the second game counts", lambda: board(replica)[guest.id]["games"] == 2)
    assert board(replica)[guest.id]["player"] == {"id": guest.id, "name": "new"}


def test_changing_the_password_leaves_only_the_new_token(pair):
    ana = Member(pair[0])
    elsewhere = sign_in(pair[1], ana.name)["token"]
    wrong = refusal(own, ana, "ChangePassword", old_password="wrong horse", new_password="battery staple")
    assert (wrong.reason, wrong.metadata["field"]) == ("BAD_CREDENTIALS", "old_password")
    assert reason(own, ana, "ChangePassword", old_password=PASSWORD, new_password="short") == "BAD_PASSWORD"
    assert reason(own, pair[0].guest(), "ChangePassword", new_password=PASSWORD) == "NOT_REGISTERED"
    assert verdict(pair[0], ana.token) == "OK"

    token = own(ana, "ChangePassword", old_password=PASSWORD, new_password="battery staple")["token"]
    assert [verdict(replica, token) for replica in pair] == ["OK", "OK"]
    holds_everywhere(pair, lambda replica: verdict(replica, ana.token) == verdict(replica, elsewhere) == "BAD_TOKEN")
    assert [verdict(replica, token) for replica in pair] == ["OK", "OK"]
    assert reason(sign_in, pair[1], ana.name) == "BAD_CREDENTIALS"
    assert verdict(pair[0], sign_in(pair[1], ana.name, "battery staple")["token"]) == "OK"


def test_a_recovery_code_works_once_however_it_is_typed(replica):
    ana = Member(replica)

    def recover(code, password="battery staple"):
        return account_call(replica, "RecoverAccount", name=ana.name, recovery_code=code, new_password=password)

    assert reason(recover, "") == reason(recover, Member(replica).recovery_code) == "BAD_CREDENTIALS"
    assert reason(recover, ana.recovery_code, "short") == "BAD_PASSWORD"
    back = recover(f" {ana.recovery_code.lower().replace('-', ' ').replace('0', 'O').replace('1', 'l')}\r\n")
    assert (back["player"]["id"], verdict(replica, back["token"])) == (ana.id, "OK")
    assert (verdict(replica, ana.token), reason(recover, ana.recovery_code)) == ("BAD_TOKEN", "BAD_CREDENTIALS")

    assert reason(account_call, replica, "CreateRecoveryCode", back["token"], password=PASSWORD) == "BAD_CREDENTIALS"
    newest = account_call(replica, "CreateRecoveryCode", back["token"], password="battery staple")["recoveryCode"]
    assert reason(recover, back["recoveryCode"]) == "BAD_CREDENTIALS"
    assert recover(newest)["player"]["id"] == ana.id


def test_guesses_with_a_stolen_token_are_rate_limited(platform):
    ana = Member(platform.start(DDZ_LIMIT_LOOPBACK="true", DDZ_SIGN_INS_PER_MINUTE="3"))
    reasons = [reason(own, ana, "DeleteAccount", password=f"guess number {n}") for n in range(6)]
    assert (reasons[0], reasons[-1]) == ("BAD_CREDENTIALS", "RATE_LIMITED")


def test_the_operator_resets_a_password(replica):
    ana = Member(replica)
    password = replica.admin("ResetPassword", player_id=ana.id)["password"]
    assert (verdict(replica, ana.token), reason(sign_in, replica, ana.name)) == ("BAD_TOKEN", "BAD_CREDENTIALS")
    recovery = {"name": ana.name, "recovery_code": ana.recovery_code, "new_password": PASSWORD}
    assert reason(account_call, replica, "RecoverAccount", **recovery) == "BAD_CREDENTIALS"
    assert verdict(replica, sign_in(replica, ana.name, password)["token"]) == "OK"
    assert password not in str(replica.admin("ListAuditLog", about=ana.id))
    assert reason(replica.admin, "ResetPassword", player_id=replica.guest().id) == "NOT_REGISTERED"


def test_a_provider_and_subject_are_always_one_player(pair):
    def issue(number, **more):
        return pair[number % 2].admin("IssueToken", **{"provider": "studio", "subject": "7", "name": "小美"} | more)

    with ThreadPoolExecutor(6) as threads:
        issued = list(threads.map(issue, range(6)))
    player, token = issued[0]["player"], issued[0]["token"]
    assert [each["player"] for each in issued] == [{"id": player["id"], "name": "小美"}] * 6
    assert player["id"] not in (issue(0, subject="8")["player"]["id"], issue(0, provider="other")["player"]["id"])
    assert reason(account_call, pair[0], "Register", token, name="小美", password=PASSWORD) == "CLOSED"
    assert reason(account_call, pair[0], "ChangeName", token, name="other") == "CLOSED"
    assert [issue(1, name=name)["player"]["name"] for name in ("大美", "")] == ["大美", "大美"]
    pair[0].admin("RenamePlayer", player_id=player["id"], name="polite")
    assert issue(1, name="rude")["player"] == {"id": player["id"], "name": "polite"}
    for field, value in [("subject", ""), ("provider", "a\0"), ("subject", "x" * 256)]:
        assert refusal(issue, 0, **{field: value}).metadata["field"] == field


def test_a_nickname_is_cleaned_and_never_refused(replica):
    taken = Member(replica).name

    def shown(nickname):
        player = replica.admin("IssueToken", provider="nicknames", subject=ascii(nickname), name=nickname)["player"]
        return player["name"].replace(player["id"][:4], "ID")

    assert shown("\u202e 小\u200b明\0\n二 ") == "小明 二"
    assert shown("地" * 40) == "地" * 24
    assert shown("👩\u200d🌾") == "👩\u200d🌾"
    assert shown("") == shown("\u3164") == shown("Bot 2") == "Player ID"
    assert shown(taken) == f"{taken}#ID"


def test_the_operator_finds_a_player_and_their_games(replica):
    guest, member = replica.guest("Zebedee"), Member(replica, "Zebedee")
    longer = replica.guest("zebedee 100%_")
    studio = replica.admin("IssueToken", provider="studio", subject="find me", name="x")["player"]["id"]

    def found(**request):
        return [account["player"]["id"] for account in replica.admin("FindPlayers", **request).get("accounts", [])]

    assert found(query="ZEBED") == found(query=f"Zebedee#{guest.id[:4]}") == [member.id, guest.id, longer.id]
    assert found(query="zebedee", page_size=1) == [member.id]
    assert (found(query="%"), found(query="Zeb\0x"), found(query=f" {guest.id}\n")) == ([], [], [guest.id])
    assert found(provider="studio", subject="find me") == [studio]
    assert reason(found) == "BAD_REQUEST"

    table = member.call("CreateTable", bots=2, options=QUICK, wait_for_ready=True)["tableId"]
    game = play_a_game(table, member)["gameId"]
    games = wait_for("the game counts", lambda: replica.admin("GetPlayer", player_id=member.id).get("games"))
    assert [listed["gameId"] for listed in games] == [game]
    assert replica.admin("GetPlayer", player_id=member.id)["tableId"] == table
    assert reason(replica.admin, "GetPlayer", player_id=table) == "PLAYER_NOT_FOUND"


def test_an_export_has_everything_but_secrets(platform):
    replica = platform.start()
    ana, bo = Member(replica), replica.guest("bo")
    made = ana.call("CreateTable", bots=1, options=QUICK)
    table, seat = made["tableId"], bo.call("JoinTable", code=made["code"])["seat"]
    game = play_a_game(table, ana, bo)
    ana.call("Chat", table_id=table, text="my own words")
    bo.call("Chat", table_id=table, text="not hers")
    ana.call("Report", table_id=table, seat=seat, reason="rude")
    own(ana, "SetMuted", player_id=bo.id, muted=True)
    wait_for("the game counts", lambda: ana.id in board(replica))

    export = own(ana, "ExportAccount")
    assert export == replica.admin("ExportPlayer", player_id=ana.id)["data"]
    assert (export["account"]["player"]["name"], export["account"]["mutedPlayers"][0]["id"]) == (ana.name, bo.id)
    assert ([line["text"] for line in export["chat"]], export["reports"][0]["reason"]) == (["my own words"], "rude")
    assert ([listed["gameId"] for listed in export["games"]], export["stats"]["games"]) == ([game["gameId"]], 1)
    assert "argon" not in str(export) and "nextPageToken" not in export
    assert "reports" not in own(bo, "ExportAccount")

    platform.sql(
        "INSERT INTO match.chat (player_id, table_id, seq, seat, text)"
        f" SELECT '{ana.id}', '{table}', n, 1, n FROM generate_series(1, 1200) n",
        "CREATE TABLE copies AS SELECT n, gen_random_uuid() AS id FROM generate_series(1, 2100) n",
        *(
            f"CREATE TABLE more AS SELECT g.*, n, id FROM leaderboard.{name} g, copies;"
            " UPDATE more SET game_id = id, settled_us = settled_us - n; ALTER TABLE more DROP n, DROP id;"
            f" INSERT INTO leaderboard.{name} TABLE more; DROP TABLE more"
            for name in ("games", "seats")
        ),
    )
    pages = [own(ana, "ExportAccount")]
    while token := pages[-1].get("nextPageToken"):
        pages.append(own(ana, "ExportAccount", page_token=token))
    assert [(len(page["games"]), len(page.get("chat", []))) for page in pages] == [(1000, 1000), (1000, 201), (101, 0)]
    assert len({listed["gameId"] for page in pages for listed in page["games"]}) == 2101
    assert reason(own, ana, "ExportAccount", page_token="~junk") == "BAD_REQUEST"
    assert reason(ask, replica.address, "AccountService/ExportAccount", None, {}) == "NO_TOKEN"


def test_a_search_for_a_lone_accent_finds_nobody(replica):
    replica.guest()
    assert replica.admin("FindPlayers", query="\u0301") == {}


def test_an_export_has_the_totals_of_every_variant(replica):
    ana = Member(replica)
    options = {**QUICK, "variant": "VARIANT_TWO_PLAYER"}
    play_a_game(ana.call("CreateTable", bots=1, options=options, wait_for_ready=True)["tableId"], ana)
    wait_for("the game counts", lambda: "variantStats" in own(ana, "ExportAccount"))
    totals = own(ana, "ExportAccount")["variantStats"]
    assert [(entry["variant"], entry["stats"]["games"]) for entry in totals] == [("VARIANT_TWO_PLAYER", 1)]
