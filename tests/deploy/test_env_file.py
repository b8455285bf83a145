"""What deploy/up does to a .env of the user's own. Compose reads the file, and nothing is built or started."""

import os
import shutil
import subprocess

import pytest
import yaml

from support import PATIENCE, ROOT, require, run

PASSWORD = "p@ss/w#rd:%41"
SAVED = {
    "no final newline": f"POSTGRES_PASSWORD='{PASSWORD}'",
    "export": f"# mine\nexport POSTGRES_PASSWORD='{PASSWORD}'\n",
    "byte order mark and CRLF": f"\ufeffPOSTGRES_PASSWORD='{PASSWORD}'\r\n",
    "spaces": f'  POSTGRES_PASSWORD = "{PASSWORD}"\n',
    "names in a comment, in a value and with no value": (
        f"#DDZ_SECRET=old\nNOTE='a\nDDZ_SECRET=b'\nGRAFANA_PASSWORD=\nPOSTGRES_PASSWORD='{PASSWORD}'\n# the end"
    ),
}
# Every command of Compose but these needs the engine.
ONLY_READING = """#!/bin/sh
case "$*" in *config | version) exec {} "$@" ;; esac
"""


def every_compose():
    """Versions 1 and 2 read the file with different code. A machine may have either, or both."""
    found = (shutil.which("docker-compose", path=folder) for folder in os.get_exec_path())
    return sorted({os.path.realpath(program) for program in found if program}) or ["docker-compose"]


@pytest.fixture(params=every_compose())
def deploy(request, tmp_path):
    """A copy of deploy/, and the environment in which its `up` starts nothing."""
    require(request.param)
    folder = shutil.copytree(ROOT / "deploy", tmp_path / "deploy", ignore=shutil.ignore_patterns(".env"))
    programs = {"docker": "#!/bin/sh\nexit 1\n", "docker-compose": ONLY_READING.format(request.param)}
    for name, script in programs.items():
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    return folder, {"PATH": f"{tmp_path}:{os.environ['PATH']}"}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_the_users_lines_stay_and_count(deploy, saved):
    folder, env = deploy
    file = folder / ".env"
    file.write_bytes(saved.encode())
    run(folder / "up", env=env)
    written = file.read_bytes()
    assert written.startswith(saved.encode())
    assert file.stat().st_mode & 0o077 == 0

    project = yaml.safe_load(run("docker-compose", "config", cwd=folder, env=env))
    assert project["services"]["postgres"]["environment"]["POSTGRES_PASSWORD"] == PASSWORD
    assert len(project["services"]["match"]["environment"]["DDZ_SECRET"]) == 64
    assert b"\nCOMPOSE_PROJECT_NAME=ddz\n" in written
    run(folder / "up", env=env)
    assert file.read_bytes() == written


def test_a_project_name_of_the_users_own_stays(deploy):
    folder, env = deploy
    (folder / ".env").write_text("export COMPOSE_PROJECT_NAME=deploy\n")
    run(folder / "up", env=env)
    assert (folder / ".env").read_text().count("COMPOSE_PROJECT_NAME") == 1


def test_a_file_that_compose_cannot_read_is_left_alone(deploy):
    folder, env = deploy
    saved = "POSTGRES_PASSWORD=mine\n".encode("utf-16")
    (folder / ".env").write_bytes(saved)
    assert subprocess.run(folder / "up", env=env, capture_output=True, timeout=PATIENCE, check=False).returncode != 0
    assert (folder / ".env").read_bytes() == saved
