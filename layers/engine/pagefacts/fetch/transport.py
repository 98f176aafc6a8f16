"""One HTTP exchange over pooled urllib3 connections, under the guard and a deadline."""

import http.client
import socket
import ssl
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import Any

import urllib3
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import DecodeError, HTTPError, InvalidHeader
from urllib3.util import create_urllib3_context

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.endings import CutShort
from pagefacts.fetch.policy import FetchPolicy
from pagefacts.fetch.retries import timed_out
from pagefacts.fetch.sockets import connect
from pagefacts.fetch.targets import Target

_HOSTS_POOLED = 64
_CONNECTIONS_PER_HOST = 16
# The plain HTTPException is for more than 100 headers.
_UNREADABLE_HEAD = (http.client.HTTPException, http.client.LineTooLong)

# A pooled connection outlives the request that opened it, so it looks up the request that it is serving.
_exchange: ContextVar[tuple[FetchPolicy, Deadline]] = ContextVar("exchange")


class _TimedSocket(socket.socket):
    """A socket's own timeout starts anew at every byte, so a server that trickles would never meet it."""

    def recv_into(self, *arguments: Any, **options: Any) -> int:
        _, deadline = _exchange.get()
        if not (seconds := deadline.remaining):
            raise TimeoutError
        self.settimeout(seconds)
        return super().recv_into(*arguments, **options)


class _TimedTlsSocket(_TimedSocket, ssl.SSLSocket):
    pass


class _Response(http.client.HTTPResponse):
    def _read_status(self) -> tuple[str, int, str]:
        """http.client skips a 100, but would take `103 Early Hints` for the answer itself."""
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, http.client.CONTINUE if 102 <= status < 200 else status, reason


class _Connection(HTTPConnection):
    response_class = _Response

    def _new_conn(self) -> socket.socket:
        policy, deadline = _exchange.get()
        stream = connect(self.host.strip("[]"), self.port, policy, deadline)
        timed = _TimedSocket(fileno=stream.detach())
        timed.settimeout(max(deadline.remaining, 0.001))
        return timed


class _TlsConnection(_Connection, HTTPSConnection):
    """Only the socket is pinned to an address: SNI and the certificate check still use the name."""


class _Pool(urllib3.HTTPConnectionPool):
    ConnectionCls = _Connection


class _TlsPool(urllib3.HTTPSConnectionPool):
    ConnectionCls = _TlsConnection


class Transport:
    def __init__(self, policy: FetchPolicy) -> None:
        self._policy = policy
        self._headers = {
            "user-agent": policy.user_agent,
            "accept": "text/html,application/xhtml+xml,*/*;q=0.8",
            "accept-encoding": "gzip, deflate, br, zstd",
        }

    @contextmanager
    def open(
        self, target: Target, headers: Mapping[str, str], deadline: Deadline
    ) -> Iterator[urllib3.BaseHTTPResponse]:
        """The response with its body unread. `headers` have lower-case names."""
        token = _exchange.set((self._policy, deadline))
        try:
            response = (self._tls_pools if target.scheme == "https" else self._plain_pools).urlopen(
                "GET",
                target.url,
                headers={name.title(): value for name, value in {**self._headers, **headers}.items()},
                redirect=False,
                retries=False,
                preload_content=False,
                timeout=max(deadline.remaining, 0.001),
            )
            try:
                yield response
            finally:
                # A connection that was read to its end is back in the pool already; any other is of no further use.
                response.close()
                response.release_conn()
        except (HTTPError, OSError) as error:
            raise _explained(error, target.host, deadline) from error
        finally:
            _exchange.reset(token)

    @cached_property
    def _plain_pools(self) -> urllib3.PoolManager:
        return _guarded(urllib3.PoolManager(_HOSTS_POOLED, maxsize=_CONNECTIONS_PER_HOST))

    @cached_property
    def _tls_pools(self) -> urllib3.PoolManager:
        context = create_urllib3_context()
        context.load_default_certs()
        context.sslsocket_class = _TimedTlsSocket
        return _guarded(urllib3.PoolManager(_HOSTS_POOLED, maxsize=_CONNECTIONS_PER_HOST, ssl_context=context))


def _guarded(pools: urllib3.PoolManager) -> urllib3.PoolManager:
    pools.pool_classes_by_scheme = {"http": _Pool, "https": _TlsPool}
    return pools


def _explained(error: Exception, host: str, deadline: Deadline) -> PagefactsError:
    if deadline.passed or isinstance(error, TimeoutError | urllib3.exceptions.TimeoutError):
        return timed_out(f"waiting for {host} to send the page")
    if isinstance(error, DecodeError):
        return PagefactsError("fetch_failed", f"{host} sent a body that does not match its Content-Encoding.")
    cause = error.args[-1] if error.args else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        detail = f"The certificate of {host} was refused ({cause.verify_message}). SSL_CERT_FILE names a private CA."
        return PagefactsError("fetch_failed", detail)
    if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
        return PagefactsError("fetch_failed", f"TLS with {host} failed ({cause.reason}). Check the scheme and port.")
    if isinstance(error, InvalidHeader) or type(cause) in _UNREADABLE_HEAD:
        detail = f"{host} sent headers that cannot be read ({str(cause)[:80]!r}). Send the page as `html`."
        return PagefactsError("fetch_failed", detail)
    return CutShort.by(host)
