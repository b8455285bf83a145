"""SignInWithProvider, against an OpenID Connect provider that the test runs. OpenSSL makes its signatures."""

import base64
import hmac
import json
import subprocess
import time

import pytest

from administered import Refused, refusal
from people import account_call, reason, verdict, web_server
from support import wait_for


def base64url(data):
    return base64.urlsafe_b64encode(data if isinstance(data, bytes) else json.dumps(data).encode()).decode().rstrip("=")


def openssl(*arguments, data=None):
    return subprocess.run(["openssl", *arguments], input=data, capture_output=True, check=True).stdout


class Key:
    def __init__(self, folder, kid, algorithm):
        self.kid, self.algorithm, self._file = kid, algorithm, folder / f"{kid}.pem"
        self._family, self._bits = algorithm[:2], algorithm[2:]
        kind = {"ES": ["EC", "-pkeyopt", f"ec_paramgen_curve:P-{self._bits}"], "Ed": ["ED25519"]}
        openssl("genpkey", "-algorithm", *kind.get(self._family, ["RSA"]), "-out", self._file)

    def jwk(self):
        public = openssl("pkey", "-in", self._file, "-pubout", "-outform", "DER")
        if self._family == "Ed":
            return {"kid": self.kid, "kty": "OKP", "crv": "Ed25519", "x": base64url(public[-32:])}
        if self._family == "ES":
            size = int(self._bits) // 8
            x, y = base64url(public[-2 * size : -size]), base64url(public[-size:])
            return {"kid": self.kid, "kty": "EC", "crv": f"P-{self._bits}", "x": x, "y": y}
        modulus = openssl("rsa", "-in", self._file, "-noout", "-modulus").decode().split("=")[1]
        return {"kid": self.kid, "kty": "RSA", "use": "sig", "n": base64url(bytes.fromhex(modulus)), "e": "AQAB"}

    def sign(self, message):
        if self._family == "Ed":
            (whole := self._file.with_suffix(".message")).write_bytes(message)
            return openssl("pkeyutl", "-sign", "-rawin", "-inkey", self._file, "-in", whole)
        padding = ["-sigopt", "rsa_padding_mode:pss", "-sigopt", "rsa_pss_saltlen:digest"] * (self._family == "PS")
        signature = openssl("dgst", f"-sha{self._bits}", *padding, "-sign", self._file, data=message)
        if self._family != "ES":
            return signature
        # From two DER integers to two of a fixed length.
        r, s = signature[4 : 4 + signature[3]], signature[6 + signature[3] :]
        return b"".join(int.from_bytes(part, "big").to_bytes(int(self._bits) // 8, "big") for part in (r, s))


class Provider:
    def __init__(self, folder):
        self.rsa, self.curve = Key(folder, "rsa", "RS256"), Key(folder, "curve", "ES256")
        self.keys = [{"kty": "a kind from the future"}, self.rsa.jwk(), self.curve.jwk()]
        self.url, self.is_up, self.fetches = None, True, 0

    def answer(self, path, _headers, _body):
        if not self.is_up:
            return 503, {}
        if path == "/.well-known/openid-configuration":
            return 200, {"issuer": self.url, "jwks_uri": f"{self.url}/keys"}
        self.fetches += 1
        return 200, {"keys": self.keys}

    def id_token(self, key=None, header=None, sign=None, **changes):
        key, now = key or self.rsa, int(time.time())
        claims = {"iss": self.url, "aud": "game", "sub": "u1", "iat": now, "exp": now + 600} | changes
        claims = {name: value for name, value in claims.items() if value is not None}
        message = f"{base64url({'alg': key.algorithm, 'kid': key.kid} | (header or {}))}.{base64url(claims)}"
        return f"{message}.{base64url((sign or key.sign)(message.encode()))}"


@pytest.fixture
def provider(tmp_path):
    made = Provider(tmp_path)
    with web_server(made.answer) as made.url:
        yield made


def sign_in(replica, id_token, provider="acme"):
    return account_call(replica, "SignInWithProvider", provider=provider, id_token=id_token)


def test_a_good_id_token_signs_in_and_no_other_does(platform, provider, tmp_path):
    replica = platform.start(DDZ_OIDC_PROVIDER=f"acme={provider.url},game,game-ios", DDZ_TURN_OFF="guests,sign-up")
    first = sign_in(replica, provider.id_token(name="安娜", preferred_username="ana@example.com") + "\n")
    assert (first["player"]["name"], verdict(replica, first["token"])) == ("安娜", "OK")
    assert sign_in(replica, provider.id_token(provider.curve, aud=["game-ios", "x"]))["player"] == first["player"]
    assert replica.admin("IssueToken", provider="acme", subject="u1")["player"] == first["player"]
    assert sign_in(replica, provider.id_token(sub="u2", name=7))["player"]["id"] != first["player"]["id"]

    good, public_key = provider.id_token().split("."), json.dumps(provider.rsa.jwk()).encode()
    bad = {
        "has expired": provider.id_token(exp=int(time.time()) - 120),
        "not valid yet": provider.id_token(nbf=int(time.time()) + 600),
        "another client id": provider.id_token(aud="another game"),
        "another issuer": provider.id_token(iss=f"{provider.url}/other"),
        "has not signed": provider.id_token(sign=Key(tmp_path, "other", "RS256").sign),
    }
    for complaint, token in bad.items():
        assert complaint in refusal(sign_in, replica, token).message
    for token in [
        *(provider.id_token(**{claim: None}) for claim in ("iss", "aud", "sub", "exp")),
        ".".join([good[0], provider.id_token(sub="u2").split(".")[1], good[2]]),
        provider.id_token(header={"alg": "none"}, sign=lambda _: b""),
        provider.id_token(header={"alg": "HS256"}, sign=lambda message: hmac.digest(public_key, message, "sha256")),
        provider.id_token(header={"kid": "curve"}),
        *("", "..", "地主", first["token"]),
    ]:
        assert reason(sign_in, replica, token) == "BAD_CREDENTIALS", token
    assert refusal(sign_in, replica, provider.id_token(), "other").metadata["field"] == "provider"
    assert (provider.fetches, platform.sql("SELECT count(*) FROM match.players")) == (1, "2")

    replica.admin("BanPlayer", player_id=first["player"]["id"])
    assert reason(sign_in, replica, provider.id_token()) == "BANNED"


def test_each_algorithm_checks_its_signature(platform, provider, tmp_path):
    algorithms = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "EdDSA"]
    keys = [Key(tmp_path, algorithm, algorithm) for algorithm in algorithms]
    provider.keys = [key.jwk() for key in keys]
    replica = platform.start(DDZ_OIDC_PROVIDER=f"other=https://id.example,x; acme={provider.url},game")
    for key in keys:
        assert sign_in(replica, provider.id_token(key))["token"], key.algorithm
        of_other_words = provider.id_token(key, sign=lambda message, key=key: key.sign(message + b"!"))
        assert reason(sign_in, replica, of_other_words) == "BAD_CREDENTIALS", key.algorithm


def test_keys_are_fetched_when_they_change_and_kept_while_the_provider_is_down(platform, provider, tmp_path):
    def works(token):
        try:
            return sign_in(replica, token)
        except Refused:
            return False

    provider.is_up = False
    replica = platform.start(DDZ_OIDC_PROVIDER=f"acme={provider.url},game")
    old, new_key = provider.id_token(), Key(tmp_path, "new", "ES256")
    assert reason(sign_in, replica, old) == "UNAVAILABLE"
    provider.is_up = True
    wait_for("the keys are fetched", lambda: works(old))

    provider.keys, new = [new_key.jwk()], provider.id_token(new_key)
    wait_for("the new key is fetched", lambda: works(new))
    provider.is_up = False
    assert (provider.fetches, reason(sign_in, replica, old)) == (2, "BAD_CREDENTIALS")
    assert works(new)


def test_a_bad_setting_stops_the_start(platform):
    assert "expected NAME=ISSUER,CLIENT_ID" in platform.launch(DDZ_OIDC_PROVIDER="acme=https://id.example").error()
    assert "must be https" in platform.launch(DDZ_OIDC_PROVIDER="acme=http://id.example,game").error()
