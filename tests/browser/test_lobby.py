import re

from playwright.sync_api import expect


def submit_account(user, name, password):
    dialog = user.page.get_by_role("dialog")
    dialog.get_by_label("Name").fill(name)
    dialog.get_by_label("Password").fill(password)
    user.page.keyboard.press("Enter")


def test_a_guest_registers_and_signs_in_elsewhere_to_the_same_seat(visit):
    ana = visit()
    ana.start_bot_game("Passer-by")
    cards = ana.cards()
    ana.go("#/leaderboard")
    ana.click("Passer-by")
    submit_account(ana, "Regular", "correct horse")
    ana.click("I have saved it")
    expect(ana.button("Regular")).to_be_visible()

    phone = visit()
    phone.expect_error("status of 40.*SignIn")
    phone.click("Sign in")
    submit_account(phone, "regular", "wrong horse")
    expect(phone.page.get_by_role("dialog").get_by_role("alert")).to_contain_text("password")
    submit_account(phone, "regular", "correct horse")
    expect(phone.hand).to_have_count(len(cards))
    assert phone.cards() == cards


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    bo = visit(locale="zh-CN")
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("斗地主")
    bo.page.get_by_label("房间号").fill("QQQQQQ")
    bo.click("加入")
    expect(bo.page.locator(".toast")).to_have_text(re.compile("[一-鿿]"))
    bo.click("English")
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("Dou Dizhu")


def test_a_token_that_the_server_rejects_is_not_used(visit):
    ana = visit()
    ana.expect_error("status of 401.*RenewToken")
    ana.page.evaluate("""localStorage["ddz.v1.identity"] = '{"token": "stale", "player": {"name": "Ghost"}}'""")
    ana.reload()
    expect(ana.page.get_by_label("Your name")).to_be_visible()


def test_a_guest_is_back_once_the_server_takes_their_token_again(visit):
    ana = visit()
    ana.start_bot_game("Patient")
    cards = ana.cards()
    ana.expect_error("status of 401.*RenewToken")
    rejection = {"code": "unauthenticated", "message": "another secret", "details": []}
    ana.page.route("**/RenewToken", lambda route: route.fulfill(status=401, json=rejection))
    ana.go("")
    expect(ana.page.get_by_label("Your name")).to_be_visible()

    ana.page.unroute("**/RenewToken")
    ana.reload()
    expect(ana.hand).to_have_count(len(cards))


def test_the_daily_board_says_when_it_ends(visit):
    ana = visit("#/leaderboard")
    ends = ana.page.get_by_text("This board ends")
    with ana.page.expect_response(lambda reply: "PERIOD_DAY" in (reply.request.post_data or "")) as board:
        ana.page.get_by_label("Today").check()
    day = ana.page.evaluate("time => new Date(time).getDate()", board.value.json()["endsAt"])
    expect(ends).to_have_text(re.compile(rf"\b{day}\b.*\d:\d\d"))
    ana.page.get_by_label("All time").check()
    expect(ends).to_be_hidden()
