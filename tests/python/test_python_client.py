"""The example client in clients/python, against stubs generated from the contracts."""

import os
import select
import signal
import subprocess
import sys

from support import ROOT

CLIENT = ROOT / "clients/python/play.py"


def test_it_is_short():
    assert len(CLIENT.read_text().splitlines()) < 100


def test_it_plays_a_game_through_a_server_crash(stubs, start_server):
    server = start_server()
    env = {**os.environ, "PYTHONPATH": str(stubs)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, CLIENT, server.address], env=env, **pipes) as client:
        try:
            opening = b"".join(client.stdout.readline() for _ in range(4))
            server.restart()
            rest, complaints = client.communicate(timeout=120)
        finally:
            client.kill()
    assert client.returncode == 0, complaints
    assert b"trying again" in complaints

    lines = [line.split(": ") for line in (opening + rest).decode().splitlines()]
    seqs = [int(seq) for seq, _ in lines[:-3]]
    assert seqs == sorted(set(seqs))
    scores = {name: int(delta) for name, delta in lines[-3:]}
    assert scores["python"] != 0
    assert sum(scores.values()) == 0


def test_it_notices_a_frozen_server_within_ten_seconds(stubs, start_server):
    server = start_server()
    env = {**os.environ, "PYTHONPATH": str(stubs)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, CLIENT, server.address], env=env, **pipes) as client:
        try:
            client.stdout.readline()
            os.kill(server.pid, signal.SIGSTOP)
            assert select.select([client.stderr], [], [], 10)[0], "it is still waiting"
            os.kill(server.pid, signal.SIGCONT)
            _, complaints = client.communicate(timeout=120)
        finally:
            os.kill(server.pid, signal.SIGCONT)
            client.kill()
    assert client.returncode == 0, complaints
    assert b"trying again" in complaints
