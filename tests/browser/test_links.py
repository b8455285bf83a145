"""Codes and links, as they come back from a chat."""

from playwright.sync_api import expect


def test_codes_and_links_work_in_the_box_and_in_the_address_bar(visit):
    code = visit().make_table("Host")
    bo = visit()
    link = f"{bo.origin}/#/table/{code}"
    title = bo.page.locator(".about h1")

    def sits_down_and_leaves():
        expect(title).to_have_text(code)
        expect(bo.button("Ready")).to_be_visible()
        assert bo.page.url == link
        bo.click("Leave the table")
        expect(bo.page.get_by_label("Table code")).to_be_visible()

    for text in [
        f"{code}。",
        f"【{code}】",
        f"房间号：{code}",
        f"{code}\u200b",
        f"{link} 快来",
        f"{link}?from=a/b",
        f"{link}/",
    ]:
        bo.page.get_by_label("Table code").fill(text)
        bo.click("Join")
        sits_down_and_leaves()
    for tail in [f"{code} 快来", f"{code}?from=chat", f"{code}。", f"【{code.lower()}】", f"{code}\u200b", f"{code}%"]:
        bo.go(f"#/table/{tail}")
        sits_down_and_leaves()

    bo.page.get_by_label("Table code").fill(f"{bo.origin}/#/watch/{code}")
    bo.click("Join")
    expect(bo.page.locator(".about p")).to_contain_text("Watching")
    bo.go("#/leaderboard?from=chat")
    expect(bo.page.get_by_role("heading", level=1)).to_have_text("Leaderboard")
