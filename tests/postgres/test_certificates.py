"""TLS to Postgres. A URL lets ddz in where it lets psql in, and nowhere else."""

import os

import pytest

from databases import give_away, psql_connects
from support import run


def certify(folder, name, *signing):
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", f"{name}.key"]
    run(
        "openssl",
        "req",
        "-x509",
        "-days",
        "2",
        "-subj",
        f"/CN={name}",
        *key,
        "-out",
        f"{name}.crt",
        *signing,
        cwd=folder,
    )


@pytest.fixture
def secured(postgres, folder):
    """The role `ddz` must use TLS, and `certified` must also show a certificate."""
    signed = ["-CA", "right.crt", "-CAkey", "right.key", "-addext", "basicConstraints=critical,CA:FALSE"]
    certify(folder, "right")
    certify(folder, "wrong")
    certify(folder, "server", *signed, "-addext", "subjectAltName=IP:127.0.0.1")
    certify(folder, "certified", *signed)
    rules = ["host all admin all trust", "hostssl all ddz all trust", "hostssl all certified all cert"]
    (postgres.folder / "pg_hba.conf").write_text("\n".join(rules))
    postgres.sql("CREATE ROLE certified LOGIN IN ROLE ddz")
    files = {"ssl_cert_file": "server.crt", "ssl_key_file": "server.key", "ssl_ca_file": "right.crt"}
    postgres.set(**{name: str(give_away(folder / file)) for name, file in files.items()}, ssl="on")
    return postgres


@pytest.fixture
def agree(folder, serve):
    """Says whether psql connects, having checked that ddz does the same."""

    def connects(url, **env):
        replica = serve(url, "leaderboard", **env)
        started = replica.starts()
        replica.process.kill()
        assert started == psql_connects(url, {"PATH": os.environ["PATH"], "HOME": str(folder)} | env), (
            url,
            replica.log,
        )
        return started

    return connects


def test_each_mode_checks_what_psql_checks(secured, folder, agree):
    right, wrong = (f"sslrootcert={folder}/{name}.crt" for name in ("right", "wrong"))
    for query, connects in {
        "sslmode=disable": False,
        "sslmode=allow": True,
        "sslmode=require&target_session_attrs=read-write&connect_timeout=5": True,
        f"sslmode=require&{right}": True,
        f"sslmode=require&{wrong}": False,
        "sslmode=verify-ca": False,
        f"sslmode=verify-ca&{right}&host=localhost": True,
        f"sslmode=verify-full&{right}": True,
        f"sslmode=verify-full&{right}&host=localhost": False,
        f"sslmode=verify-full&{wrong}": False,
        f"user=certified&sslcert={folder}/certified.crt&sslkey={folder}/certified.key": True,
        "user=certified": False,
    }.items():
        assert agree(f"{secured.url()}?{query}") == connects, query


def test_variables_and_the_usual_files_count_as_they_do_for_psql(secured, folder, serve, agree):
    assert not agree(secured.url(), PGSSLMODE="require", PGSSLROOTCERT=f"{folder}/wrong.crt")
    assert not agree(secured.url(), PGSSLMODE="verify_full")
    # psql takes the home folder from the system's list of users, and so cannot be asked here.
    (folder / ".postgresql").mkdir()
    (folder / "wrong.crt").rename(folder / ".postgresql/root.crt")
    assert "sslrootcert must hold the authority" in serve(f"{secured.url()}?sslmode=require").error()


def test_the_systems_authorities_are_used_when_asked_for(secured, folder, serve):
    url = f"{secured.url()}?sslrootcert=system"
    assert "certificate" in serve(url).error()
    trusting = {"SSL_CERT_FILE": f"{folder}/right.crt"}
    serve(url, **trusting).ready()
    assert "certificate" in serve(f"{url}&host=localhost", **trusting).error()
    only_another = f"{secured.url()}?sslmode=require&sslrootcert={folder}/wrong.crt"
    assert "sslrootcert must hold the authority" in serve(only_another, **trusting).error()


def test_a_server_that_shows_its_authoritys_own_certificate_is_refused_with_advice(secured, folder, serve):
    secured.set(ssl_cert_file=f"{folder}/right.crt", ssl_key_file=str(give_away(folder / "right.key")))
    assert "CA:FALSE" in serve(f"{secured.url()}?sslmode=require&sslrootcert={folder}/right.crt").error()


def test_a_certificate_may_be_saved_with_a_byte_order_mark(secured, folder, serve):
    (folder / "saved.crt").write_text((folder / "right.crt").read_text(), encoding="utf-8-sig", newline="\r\n")
    serve(f"{secured.url()}?sslmode=verify-full&sslrootcert={folder}/saved.crt").ready()


def test_no_password_is_logged(postgres, folder, serve):
    (folder / ".pgpass").write_text("hunter2\n")
    (folder / ".pgpass").chmod(0o600)
    refused, started = (serve(f"{postgres.url()}?{name}=hunter2") for name in ("sslpassword", "api_key"))
    assert "api_key" in started.ready().log
    assert "sslpassword" in refused.error()
    assert "hunter2" not in refused.log + started.log
