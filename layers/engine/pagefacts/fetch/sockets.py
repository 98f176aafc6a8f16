"""The only place where a connection is opened, for the fetcher and for Chromium alike."""

import socket
from contextlib import suppress

from pagefacts.deadline import Deadline
from pagefacts.errors import PagefactsError
from pagefacts.fetch.guard import checked_addresses, resolve
from pagefacts.fetch.policy import FetchPolicy, Proxy
from pagefacts.fetch.retries import PassingError, timed_out
from pagefacts.fetch.targets import authority

_CONNECT_SECONDS = 5.0
_ADDRESSES_TRIED = 4
_MAX_PROXY_REPLY_BYTES = 16_384


def connect(host: str, port: int, policy: FetchPolicy, deadline: Deadline) -> socket.socket:
    """A stream to an address that has passed the guard: direct, or tunnelled through the operator's proxy."""
    addresses = checked_addresses(host, port, policy, deadline)
    if (proxy := policy.outbound_proxy) is None:
        return _connect_to_any(addresses, port, authority(host, port), deadline)
    # Given the name, the proxy would look it up again, and might get another answer.
    *others, last = (authority(address, port) for address in addresses[:_ADDRESSES_TRIED])
    for target in others:
        with suppress(PassingError):
            return _tunnel_to(target, proxy, deadline)
    return _tunnel_to(last, proxy, deadline)


def _tunnel_to(target: str, proxy: Proxy, deadline: Deadline) -> socket.socket:
    """The proxy is the operator's own choice, so it may well be private."""
    name = f"the proxy {authority(proxy.host, proxy.port)}"
    stream = _connect_to_any(resolve(proxy.host, deadline), proxy.port, name, deadline)
    try:
        _open_tunnel(stream, target, proxy, deadline)
    except BaseException:
        stream.close()
        raise
    return stream


def _connect_to_any(addresses: list[str], port: int, name: str, deadline: Deadline) -> socket.socket:
    reason = "no address"
    for address in addresses[:_ADDRESSES_TRIED]:
        if not (seconds := min(_CONNECT_SECONDS, deadline.remaining)):
            break
        try:
            stream = socket.create_connection((address, port), seconds)
        except OSError as error:
            reason = error.strerror or "no answer"
        else:
            stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return stream
    if deadline.passed:
        raise timed_out(f"connecting to {name}")
    raise PassingError("fetch_failed", f"Could not connect to {name}: {reason}. Check the URL, or try again later.")


def _open_tunnel(stream: socket.socket, target: str, proxy: Proxy, deadline: Deadline) -> None:
    headers = "".join(f"{name}: {value}\r\n" for name, value in {"Host": target, **proxy.headers}.items())
    reply = bytearray()
    try:
        stream.sendall(f"CONNECT {target} HTTP/1.1\r\n{headers}\r\n".encode())
        # A byte at a time, so that nothing of the tunnelled stream is swallowed.
        while not reply.endswith(b"\r\n\r\n") and len(reply) < _MAX_PROXY_REPLY_BYTES:
            if not (seconds := deadline.remaining):
                raise TimeoutError
            stream.settimeout(seconds)
            if not (byte := stream.recv(1)):
                break
            reply += byte
    except TimeoutError:
        raise timed_out(f"the proxy was connecting to {target}") from None
    except OSError as error:
        raise PassingError("fetch_failed", f"The proxy dropped the connection to {target}.") from error
    status = reply.partition(b" ")[2][:3].decode("ascii", "replace")
    if status != "200":
        failure = PagefactsError if status.startswith("4") else PassingError
        detail = (
            f"The proxy answered {status or 'nothing'} when asked for a tunnel to {target}. "
            "Check PAGEFACTS_PROXY, and that the proxy allows CONNECT to addresses on that port."
        )
        raise failure("fetch_failed", detail)
