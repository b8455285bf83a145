"""Who may make each admin call. The calls come from the server's reflection, and their roles from docs/admin.md."""

import json
import re

import pytest

from administered import OWNER_KEY, Refused, ask, refusal
from support import ROOT, bearer, get, post, require, run

SERVICE = "doudizhu.v1.AdminService"


@pytest.fixture(scope="module")
def calls(pair):
    require("grpcurl")
    listed = run("grpcurl", "-plaintext", pair[0].admin_address, "list", SERVICE).split()
    assert f"{SERVICE}.SeatPlayers" in listed
    return [name.removeprefix(f"{SERVICE}.") for name in listed]


def documented_roles():
    section = (ROOT / "docs/admin.md").read_text().split("## Calls and roles")[1].split("\n## ")[0]
    rows = [row.split("|")[1:3] for row in section.splitlines() if row.startswith("| `")]
    return {call: roles for names, roles in rows for call in re.findall(r"`(\w+)`", names)}


def audit_log(replica, **request):
    return replica.admin("ListAuditLog", **{"page_size": 100} | request).get("entries", [])


def test_every_call_needs_a_key(replica, calls):
    token, revoked = replica.guest().token, replica.admin("CreateKey", key_name="gone", role="ROLE_OWNER")["secret"]
    replica.admin("RevokeKey", key_name="gone")
    before = audit_log(replica)
    for call in calls:
        assert refusal(replica.admin, call, key=None).reason == "NO_TOKEN", call
        for wrong in (token, revoked, OWNER_KEY[:-1], OWNER_KEY + "0", "ddz_key_" + "0" * 64):
            refused = refusal(replica.admin, call, key=wrong)
            assert (refused.code, refused.reason) == ("unauthenticated", "BAD_TOKEN"), call
    assert audit_log(replica) == before


@pytest.mark.parametrize("role", ["moderator", "backend"])
def test_a_role_may_make_just_the_calls_that_the_docs_give_it(replica, calls, role):
    key, roles, allowed = replica.new_key(role), documented_roles(), set()
    assert set(roles) == set(calls), "docs/admin.md must give every call a row"
    for call in calls:
        try:
            replica.admin(call, key=key)
        except Refused as refused:
            assert refused.code not in ("unauthenticated", "internal", "unimplemented"), call
            if refused.reason == "WRONG_ROLE":
                assert refused.code == "permission_denied"
                continue
        allowed.add(call)
    assert allowed == {call for call in calls if role in roles[call]}
    assert set(replica.admin("GetOwnKey", key=key)["calls"]) == allowed
    assert "CreateKey" not in allowed


def test_no_call_is_served_on_the_public_port(platform, calls):
    replica = platform.start(DDZ_LIST_ALL_SERVICES="true")
    for call in calls:
        assert refusal(ask, replica.address, f"AdminService/{call}", OWNER_KEY, {}).code == "unimplemented", call
    assert SERVICE not in run("grpcurl", "-plaintext", replica.address, "list")
    assert (
        refusal(ask, replica.admin_address, "AccountService/CreateGuest", None, {"name": "a"}).code == "unimplemented"
    )


def test_the_admin_port_speaks_grpc_serves_a_page_and_lets_no_other_site_in(replica):
    signed = ["-H", f"authorization: Bearer {OWNER_KEY}"]
    own = json.loads(run("grpcurl", "-plaintext", *signed, replica.admin_address, f"{SERVICE}/GetOwnKey"))
    assert own["key"] == {"keyName": "DDZ_ADMIN_KEY", "role": "ROLE_OWNER"}
    assert get(f"http://{replica.admin_address}/") != get(f"http://{replica.address}/")
    headers = bearer(OWNER_KEY) | {"origin": "https://example.com"}
    assert (
        "access-control-allow-origin"
        not in post(f"http://{replica.admin_address}/{SERVICE}/ListKeys", b"{}", headers)[1]
    )


def test_a_key_is_not_held_to_the_limits_by_address(platform):
    replica = platform.start(DDZ_LIMIT_LOOPBACK="true", DDZ_REQUESTS_PER_MINUTE="3")
    for _ in range(20):
        replica.admin("ListResults")
    with pytest.raises(Refused, match="requests-per-minute"):
        for _ in range(20):
            replica.guest()


def test_a_revoked_key_stops_at_once_on_every_replica_and_keeps_its_name(pair):
    one, other = pair
    secret = one.admin("CreateKey", key_name=" 小明\n", role="ROLE_MODERATOR")["secret"]
    assert other.admin("GetOwnKey", key=secret)["key"]["keyName"] == "小明"
    one.admin("RevokeKey", key_name="小明")
    assert refusal(other.admin, "GetOwnKey", key=secret).reason == "BAD_TOKEN"
    assert "revokedAt" in next(key for key in other.admin("ListKeys")["keys"] if key["keyName"] == "小明")
    for taken in ("小明", "DDZ_ADMIN_KEY"):
        assert refusal(one.admin, "CreateKey", key_name=taken, role="ROLE_OWNER").reason == "NAME_TAKEN"
    assert refusal(one.admin, "RevokeKey", key_name="nobody").reason == "KEY_NOT_FOUND"
    assert refusal(one.admin, "CreateKey", key_name="a\0", role="ROLE_OWNER").metadata["field"] == "key_name"
    assert refusal(one.admin, "CreateKey", key_name="no role").metadata["field"] == "role"


def test_the_audit_log_has_each_change_and_no_read_refusal_or_secret(pair):
    one, other = pair
    secret = one.admin("CreateKey", key_name="shop", role="ROLE_BACKEND")["secret"]
    guest = one.guest()
    table = one.seat(guest, key=secret)
    one.admin("ListResults", key=secret)
    refusal(one.seat, guest, key=secret)
    other.admin("CloseTable", key=secret, table_id=table, reason="a test")

    closed, seated = audit_log(other, key_name="shop")
    assert (closed["call"], closed["role"]) == ("CloseTable", "ROLE_BACKEND") and "unconfirmed" not in closed
    assert json.loads(closed["request"]) == {"tableId": table, "reason": "a test"}
    assert set(seated["ids"]) == {guest.id, table}
    assert audit_log(one, about=guest.id) == [seated]
    assert secret not in json.dumps(audit_log(one)) + one.log + other.log

    first = one.admin("ListAuditLog", page_size=2)
    second = audit_log(one, page_size=2, page_token=first["nextPageToken"])
    assert first["entries"] + second == audit_log(one)[:4]
    assert second[0]["call"] == "CreateKey"


def test_a_change_that_cannot_be_logged_is_not_made(platform):
    replica = platform.start()
    platform.sql("ALTER TABLE match.audit_log ADD CHECK (false)")
    assert refusal(replica.admin, "SetSwitches", chat=False).reason == "UNAVAILABLE"
    assert replica.admin("GetSwitches")["switches"]["chat"] is True


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"DDZ_ADMIN_KEY": ""}, "--admin-listen needs DDZ_ADMIN_KEY"),
        ({"DDZ_ADMIN_KEY": "0123456789abcdef0123456789abcde"}, "DDZ_ADMIN_KEY must be at least 32 bytes"),
        ({"DDZ_WEBHOOK_URL": "http://127.0.0.1:1"}, "needs DDZ_WEBHOOK_SECRET"),
        ({"DDZ_WEBHOOK_URL": "ftp://127.0.0.1"}, "--webhook-url: expected a URL"),
    ],
)
def test_bad_settings_stop_the_start(platform, settings, complaint):
    assert complaint in platform.launch(**settings).error()
