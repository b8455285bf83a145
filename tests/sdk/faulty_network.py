"""A TCP proxy on loopback that can lose replies, go silent, and be down."""

import contextlib
import socket
import threading


class FaultyNetwork(contextlib.AbstractContextManager):
    def __init__(self, target):
        host, port = target.split(":")
        self._target = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.is_up = True
        self._open, self._silent = [], []
        self._breaks_when = None
        self._checking = threading.Lock()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._open:
            _hang_up(self._open.pop())

    def go_down(self):
        self.is_up = False
        self.cut()

    def go_silent(self):
        """The connections that are open stay so, and bring nothing more."""
        self._silent = list(self._open)

    def lose_the_reply(self, has_happened, stay_down=False):
        """Breaks once, in place of the first bytes that the server sends after `has_happened` is true."""
        self._breaks_when = (has_happened, self.go_down if stay_down else self.cut)

    def __exit__(self, *_):
        self.go_down()
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=(self._listener.accept()[0],), daemon=True).start()

    def _relay(self, near):
        with near, contextlib.suppress(OSError), socket.create_connection(self._target) as far:
            self._open.append(near)
            if self.is_up:
                threading.Thread(target=self._copy, args=(near, far, False), daemon=True).start()
                self._copy(far, near, True)

    def _copy(self, source, sink, from_server):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if from_server:
                    self._break_if_due()
                if sink not in self._silent:
                    sink.sendall(data)
        _hang_up(sink)

    def _break_if_due(self):
        with self._checking:
            if self._breaks_when and self._breaks_when[0]():
                fault, self._breaks_when = self._breaks_when[1], None
                fault()


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
