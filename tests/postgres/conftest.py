import shutil
import tempfile
from pathlib import Path

import pytest

from databases import Postgres, give_away
from replica import Replica


@pytest.fixture
def folder():
    # Under root Postgres runs as another user, who cannot enter pytest's own temporary folders.
    with tempfile.TemporaryDirectory(prefix="ddz-test-") as made:
        yield give_away(Path(made))


@pytest.fixture(scope="package")
def empty_postgres():
    with tempfile.TemporaryDirectory(prefix="ddz-test-") as made:
        postgres = Postgres.create(give_away(Path(made)) / "empty")
        with postgres.running():
            postgres.sql("CREATE ROLE ddz LOGIN", "CREATE DATABASE ddz OWNER ddz", "CHECKPOINT")
        yield postgres.folder


@pytest.fixture
def postgres(empty_postgres, folder):
    """A server of the test's own, on which the plain role `ddz` owns the database `ddz`."""
    copy = shutil.copytree(empty_postgres, folder / "primary")
    for path in [copy, *copy.rglob("*")]:
        give_away(path)
    with Postgres(copy).running() as running:
        yield running


@pytest.fixture
def serve(ddz_bin, folder):
    """Starts `ddz serve` on the database at a URL, with these variables."""
    started = []

    def start(url, service="all", **env):
        started.append(Replica(ddz_bin, folder, url, service, env))
        return started[-1]

    yield start
    for replica in started:
        replica.process.kill()
        replica.process.wait()
        print(replica.log[-3000:])
