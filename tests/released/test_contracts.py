"""The contracts keep all that each release had. `contracts-N.binpb` is `buf build proto` at release N."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, require

RELEASES = sorted(Path(__file__).parent.glob("contracts-*.binpb"))


def breaks(folder, release):
    require("buf")
    done = subprocess.run(["buf", "breaking", folder, "--against", release], capture_output=True, text=True)
    assert done.returncode in (0, 100) and not done.stderr, done.stderr
    return done.stdout


def test_nothing_released_is_broken():
    assert RELEASES
    for release in RELEASES:
        assert breaks(ROOT / "proto", release) == ""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("string guest_name = 1;", "string guest = 1;"),
        ("string guest_name = 1;", "string guest_name = 99;"),
        ("rpc Chat(", "rpc Say("),
        ("package doudizhu.v1;", 'package doudizhu.v1;\noption csharp_namespace = "Ddz";'),
    ],
)
def test_a_break_is_found(tmp_path, old, new):
    copy = shutil.copytree(ROOT / "proto", tmp_path / "proto")
    file = copy / "doudizhu/v1/match.proto"
    file.write_text(file.read_text().replace(old, new))
    assert "match.proto" in breaks(copy, RELEASES[0])
