import pytest

from console import Console


@pytest.fixture
def play(ddz_bin, server, tmp_path):
    """Starts `ddz play` with these flags, in a home of the test's own."""
    consoles = []

    def start(*flags, url=server.url, **env):
        env = {"HOME": str(tmp_path), "TERM": "xterm-256color", "LANG": "en_US.UTF-8", **env}
        consoles.append(Console([ddz_bin, "play", *(["--server", url] if url else []), *flags], env))
        return consoles[-1]

    yield start
    for console in consoles:
        console.close()
