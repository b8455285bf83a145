"""Works an SDK through its program in drivers/, so that the same tests hold for every language.

A command is a line of a name and a JSON argument. Its answer is a line of JSON: {"ok": …}, or {"refused": …}.
"""

import contextlib
import json
import select
import subprocess

from support import PATIENCE, call


class Refused(Exception):
    def __init__(self, refusal):
        super().__init__(f"{refusal['reason']}: {refusal['message']}")
        self.code, self.metadata = refusal["code"], refusal["metadata"]


class Driver(contextlib.AbstractContextManager):
    def __init__(self, command, server, network, token, reply_timeout):
        self.network, self.token, self._server = network, token, server
        # Every update so far: its kind, seq, live and value.
        self.updates = []
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen([*command, network.address, token, str(reply_timeout)], text=True, **pipes)

    def __exit__(self, *_):
        self._process.kill()
        self._process.communicate()

    def start(self, name, argument=None):
        print(name, json.dumps(argument or {}), file=self._process.stdin, flush=True)

    def answer(self):
        assert select.select([self._process.stdout], [], [], PATIENCE)[0], f"no answer after {self.updates[-5:]}"
        answer = json.loads(self._process.stdout.readline())
        if "refused" in answer:
            raise Refused(answer["refused"])
        return answer["ok"]

    def do(self, name, argument=None):
        self.start(name, argument)
        return self.answer()

    def until(self, *kinds):
        """Reads updates up to the next of one of these kinds, and gives its value."""
        while True:
            self.updates.append(update := self.do("next"))
            if update["kind"] in kinds:
                return update["value"]
            assert update["kind"] != "ended", f"the session ended before {kinds}: {self.updates[-5:]}"

    def seen(self, kind):
        return [update["value"] for update in self.updates if update["kind"] == kind]

    def event_seqs(self):
        return [u["seq"] for u in self.updates if u["kind"] not in ("joined", "yourTurn", "interrupted", "ended")]

    def join(self, **join):
        self.do("join", join)
        return self.until("joined")

    def sit_with_bots(self):
        return self.join(create={"bots": 2, "options": {"botDelayMs": 0}}, waitForReady=True)

    def behind_its_back(self, method, **request):
        """Makes a call of MatchService as this player, without the SDK or the faulty network."""
        return call(self._server.address, f"MatchService/{method}", request, self.token)

    def table(self):
        return self.behind_its_back("GetTable", tableId=self.seen("joined")[-1]["tableId"])
