import itertools
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from administered import Administered
from databases import Postgres, give_away

_numbers = itertools.count()


class Platform:
    """A database of its own, and the replicas that run on it."""

    def __init__(self, binary, postgres, cleanup):
        self._binary, self.postgres, self._cleanup = binary, postgres, cleanup
        self.database = f"ddz{next(_numbers)}"
        postgres.sql(f"CREATE DATABASE {self.database}")
        self.url = postgres.url("admin", self.database)

    def launch(self, **env):
        replica = Administered(self._binary, self.postgres.folder.parent, self.url, env)
        self._cleanup.callback(lambda: print(replica.log[-3000:]))
        self._cleanup.callback(replica.kill)
        return replica

    def start(self, **env):
        return self.launch(**env).ready()

    def sql(self, *statements):
        return self.postgres.sql(*statements, database=self.database)


@pytest.fixture(scope="session")
def shared_postgres():
    # Under root Postgres runs as another user, who cannot enter pytest's own temporary folders.
    with tempfile.TemporaryDirectory(prefix="ddz-test-") as made:
        postgres = Postgres.create(give_away(Path(made)) / "postgres")
        with postgres.running():
            yield postgres


@pytest.fixture
def new_platform(ddz_bin, shared_postgres):
    with ExitStack() as cleanup:
        yield lambda: Platform(ddz_bin, shared_postgres, cleanup)


@pytest.fixture
def platform(new_platform):
    return new_platform()


@pytest.fixture(scope="module")
def pair(ddz_bin, shared_postgres):
    """Two replicas on one database, which the tests of a file share."""
    with ExitStack() as cleanup:
        shared = Platform(ddz_bin, shared_postgres, cleanup)
        yield [replica.ready() for replica in (shared.launch(), shared.launch())]


@pytest.fixture
def replica(pair):
    return pair[0]
