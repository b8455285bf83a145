"""Certificates as people save them: for the public port, and for the receiver of traces."""

import queue
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from support import PATIENCE, call, make_certificate, post, require, wait_for


@pytest.fixture(autouse=True)
def _openssl():
    require("openssl")


def saved_on_windows(file, encoding="utf-8-sig"):
    return file.read_text().replace("\n", "\r\n").encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_certificate_and_a_key_may_have_byte_order_marks(start_server, tmp_path, encoding):
    certificate, key = make_certificate(tmp_path)
    trust = ssl.create_default_context(cafile=certificate)
    one = ssl.PEM_cert_to_DER_cert(certificate.read_text())
    certificate.write_bytes(saved_on_windows(certificate, encoding) * 2)
    key.write_bytes(saved_on_windows(key, encoding))
    server = start_server("--tls-cert", certificate, "--tls-key", key, service="rules")
    url = f"https://{server.address}/doudizhu.v1.RulesService/CheckPlay"
    assert post(url, b'{"cards": "33"}', tls=trust)[0] == 200

    # TLS 1.2 sends the chain in the clear, so both certificates of the joined file can be counted.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    incoming, outgoing, received = ssl.MemoryBIO(), ssl.MemoryBIO(), b""
    with pytest.raises(ssl.SSLWantReadError):
        trust.wrap_bio(incoming, outgoing, server_hostname="127.0.0.1").do_handshake()
    host, port = server.address.split(":")
    with socket.create_connection((host, int(port)), PATIENCE) as connection:
        connection.sendall(outgoing.read())
        connection.shutdown(socket.SHUT_WR)
        while data := connection.recv(4096):
            received += data
    assert received.count(one) == 2


@pytest.fixture
def receiver(tmp_path):
    """An OTLP receiver that wants TLS with a client certificate. Gives its address, its files and what it receives."""
    certificate, key = make_certificate(tmp_path)
    exports = queue.SimpleQueue()
    export = grpc.unary_unary_rpc_method_handler(
        lambda request, call: exports.put((request, call.invocation_metadata())) or b""
    )
    service = "opentelemetry.proto.collector.trace.v1.TraceService"
    server = grpc.server(ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(service, {"Export": export})])
    own = [(key.read_bytes(), certificate.read_bytes())]
    port = server.add_secure_port("127.0.0.1:0", grpc.ssl_server_credentials(own, certificate.read_bytes(), True))
    server.start()
    yield f"127.0.0.1:{port}", certificate, key, exports
    server.stop(0)


@pytest.mark.parametrize(("name", "scheme"), [("ENDPOINT", "https://"), ("TRACES_ENDPOINT", "")])
def test_traces_are_exported_over_tls(start_server, receiver, monkeypatch, name, scheme):
    address, certificate, key, exports = receiver
    certificate.write_bytes(saved_on_windows(certificate))
    settings = {"CERTIFICATE": certificate, "CLIENT_CERTIFICATE": certificate, "CLIENT_KEY": key, "COMPRESSION": "gzip"}
    for setting, value in (settings | {name: scheme + address}).items():
        monkeypatch.setenv(f"OTEL_EXPORTER_OTLP_{setting}", str(value))
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "api-key=open")
    monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "100")
    call(start_server(service="rules").address, "RulesService/CheckPlay", {"cards": "33"})
    spans, headers = exports.get(timeout=PATIENCE)
    assert b"RulesService/CheckPlay" in spans
    assert ("api-key", "open") in headers


def test_a_receiver_that_is_not_trusted_gets_nothing_and_the_log_says_so(start_server, receiver, monkeypatch):
    address, certificate, key, exports = receiver
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE", str(certificate))
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_CLIENT_KEY", str(key))
    monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "100")
    server = start_server("--otlp-endpoint", f"https://{address}", service="rules")
    call(server.address, "RulesService/CheckPlay", {"cards": "33"})
    wait_for("the failure is logged", lambda: "ExportError" in server.logs())
    assert exports.empty()
