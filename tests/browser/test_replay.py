import hashlib
import shlex

from playwright.sync_api import expect

from page_user import HOST, SIDEWAYS
from support import run

GET_GAME = "**/doudizhu.v1.MatchService/GetGame"


def open_replay(user, name):
    """Plays a game on trustee, and returns its record."""
    user.make_table(name, {"Bots": "2", "Bot level": "Easy"})
    user.finish_on_trustee()
    with user.page.expect_response(GET_GAME) as fetched:
        user.follow("Replay")
    return fetched.value.json()["game"]


def held(user):
    return [set(user.cards(seat.locator(".card"))) for seat in user.page.locator(".held").all()]


def test_a_replay_shows_every_hand_and_the_experts_review(visit):
    ana = visit()
    game = open_replay(ana, "Student")
    expect(ana.page.locator(".held")).to_have_count(3)
    assert held(ana) == [set(hand.split()) for hand in game["deals"][0]["hands"]]
    ana.click("To the end")
    assert held(ana) == [set(hand.split()) for hand in game["result"]["hands"]]
    ana.page.keyboard.press("ArrowLeft")
    assert all(held(ana))
    expect(ana.page.get_by_title("Expert plays differently").first).to_be_attached()

    def refuse_review(status, code):
        refusal = {"code": code, "message": "No."}
        ana.page.route("**/ReviewGame", lambda route: route.fulfill(status=status, json=refusal), times=1)
        ana.reload()

    # A gateway may keep the bots from the public, and busy bots turn reviews away.
    ana.expect_error("status of (403|503).*ReviewGame")
    refuse_review(403, "permission_denied")
    expect(ana.page.get_by_text("does not offer the expert bot's review")).to_be_visible()
    refuse_review(503, "unavailable")
    ana.click("Try again")

    # Three greedy bots never play a whole game as EXPERT would.
    ana.page.locator(".move", has=ana.page.get_by_title("Expert plays differently")).first.click()
    expect(ana.page.locator(".comment")).to_contain_text("Expert's choice")


def test_the_review_blames_a_player_only_for_their_own_moves(visit):
    ana = visit(screen=SIDEWAYS)
    ana.start_bot_game("Delegator")
    ana.take_turn()
    ana.finish_on_trustee()

    def object_to_every_move(route):
        moves = route.request.post_data_json["game"]["deals"][-1]["moves"]
        verdict = {"best": {"doubling": 1}, "cost": 1, "costly": True}
        route.fulfill(json={"moves": [{"index": at, "seat": move["seat"], **verdict} for at, move in enumerate(moves)]})

    ana.page.route("**/ReviewGame", object_to_every_move)
    ana.follow("Replay")
    expect(ana.page.locator(".review-status")).to_contain_text("in 0 of 1 move.")
    expect(ana.page.locator(".moves .costly")).to_have_count(1)
    board = ana.page.locator(".replay-board").bounding_box()
    assert board["height"] <= SIDEWAYS["viewport"]["height"]


def test_the_deal_check_passes_without_web_crypto_and_catches_tampering(visit, ddz_bin):
    ana = visit()
    game = open_replay(ana, "Sceptic")
    assert ana.page.evaluate("crypto.subtle") is None
    expect(ana.page.get_by_role("heading", name="The deal checks out")).to_be_visible()
    expect(ana.page.locator(".deal-check li.holds")).to_have_count(4)
    _, *arguments = shlex.split(ana.page.locator(".deal-check dd").last.text_content().replace(HOST, "127.0.0.1"))
    assert "--entropy" in arguments and "Verified." in run(ddz_bin, *arguments, "--lang", "en")

    def failures(deals=game["deals"], **reveal):
        result = {**game["result"], "reveal": {**game["result"]["reveal"], **reveal}}
        forged = {"game": {**game, "deals": deals, "result": result}}
        ana.page.route(GET_GAME, lambda route: route.fulfill(json=forged))
        ana.reload()
        expect(ana.page.get_by_role("heading", name="The deal does not check out")).to_be_visible()
        return [
            place for place, line in enumerate(ana.page.locator(".deal-check li").all_inner_texts()) if "Failed" in line
        ]

    ana.expect_error("status of 4.*ReviewGame")
    seed, deals, commitment, entropy = range(4)
    other = bytes(32)
    assert failures(deals=[{**deal, "hands": deal["hands"][::-1]} for deal in game["deals"]]) == [deals]
    assert failures(serverSeed=other.hex()) == [seed, deals]
    assert failures(serverSeed=other.hex(), commitment=hashlib.sha256(other).hexdigest()) == [deals, commitment]
    assert failures(entropy=["", "", ""]) == [deals, entropy]


def test_the_pages_sha256_agrees_with_pythons_across_block_boundaries(visit):
    messages = [bytes((7 * index + length) % 256 for index in range(length)) for length in range(200)]
    digests = visit().page.evaluate(
        """async (messages) => {
            const { sha256, toHex, fromHex } = await import("./assets/js/game/sha256.js");
            return messages.map((message) => toHex(sha256(fromHex(message))));
        }""",
        [message.hex() for message in messages],
    )
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]
