"""Where a player's token is kept."""

import os
import tempfile
from pathlib import Path
from typing import Protocol


class TokenStore(Protocol):
    def load(self) -> str:
        """Gives the token, or "" if there is none."""

    def save(self, token: str) -> None: ...


class TokenInMemory:
    def __init__(self, token: str) -> None:
        self._token = token.strip()

    def load(self) -> str:
        return self._token

    def save(self, token: str) -> None:
        self._token = token


class TokenFile:
    """Keeps the token between runs, in a file that only its owner can read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).expanduser()

    def load(self) -> str:
        try:
            return self._path.read_text("utf-8-sig").strip()
        except FileNotFoundError:
            return ""

    def save(self, token: str) -> None:
        # A guest has no other key, so a crash must not leave half a file.
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self._path.parent, delete=False) as file:
            file.write(token)
        os.replace(file.name, self._path)
