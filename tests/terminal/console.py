"""`ddz play` on a real pty, with a terminal emulator to read its screen."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte
import pytest

PATIENCE_SECONDS = 60
ENTER, TAB, ESC, UP, LEFT, CTRL_C, CTRL_L, CTRL_T = "\r", "\t", "\x1b", "\x1b[A", "\x1b[D", "\x03", "\x0c", "\x14"
# The alternate screen, mouse reports and bracketed paste.
BORROWED_MODES = [1049, 1000, 1002, 1003, 1006, 2004]


class Console:
    def __init__(self, command, env):
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self._settings = termios.tcgetattr(self._slave)
        self.screen = pyte.Screen(80, 24)
        self._emulator = pyte.ByteStream(self.screen)
        self.output = b""
        self.process = subprocess.Popen(
            command,
            env=env,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def paste(self, text):
        self.type(f"\x1b[200~{text}\x1b[201~")

    def read(self):
        """Takes in output until there is a pause in it, so that no frame is half drawn."""
        while select.select([self._master], [], [], 0.03)[0]:
            chunk = os.read(self._master, 65536)
            self.output += chunk
            self._emulator.feed(chunk)

    def rows(self):
        """One string a column. The second column of a wide character is empty."""
        return [[self.screen.buffer[y][x].data for x in range(80)] for y in range(24)]

    def text(self):
        return "\n".join("".join(row) for row in self.rows())

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.read()
            if outcome := condition():
                return outcome
        pytest.fail(f"gave up waiting for {what}. The screen shows:\n{self.text()}")

    def expect(self, pattern):
        return self.until(lambda: re.search(pattern, self.text()), repr(pattern))

    def expect_gone(self, text):
        self.until(lambda: text not in self.text(), f"{text!r} to go")

    def hand(self):
        """The cards in the player's own frame, raised or not, as (rank, suit)."""
        rows = self.rows()[13:19]
        return [
            ("".join(rows[y][x : x + 2]).strip(" │"), rows[y + 1][x])
            for x in range(80)
            for y in range(len(rows) - 1)
            if rows[y + 1][x] and rows[y + 1][x] in "♠♥♦♣★王" and rows[y][x - 1] == "│"
        ]

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None, "the program to exit")
        self.read()
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self._slave) == self._settings
        assert not self.screen.cursor.hidden
        for mode in BORROWED_MODES:
            switches = re.findall(rb"\x1b\[\?%d([hl])" % mode, self.output)
            assert switches[:1] + switches[-1:] == [b"h", b"l"], f"mode {mode} was switched {switches}"
