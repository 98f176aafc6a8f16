"""A response's body, decoded, and known to have come whole.

urllib3 would decode it too, but takes a compressed stream that ends early for one that is complete.
"""

import sys
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

import brotli
from urllib3 import BaseHTTPResponse
from urllib3.exceptions import DecodeError, ProtocolError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_CHUNK_BYTES = 128 * 1024
_PIECE_BYTES = 16 * 1024
_NO_CONTENT = 204
_MOST_CODINGS = 5
_ENDED_EARLY = "The compressed stream ended early."


def read_at_most(response: BaseHTTPResponse, limit: int) -> bytes:
    """A result longer than `limit` was cut off, and the rest of it is never decoded."""
    chunks, size = [], 0
    for chunk in response.stream(_CHUNK_BYTES, decode_content=False):
        chunks.append(chunk)
        if (size := size + len(chunk)) > limit:
            break
    body = b"".join(chunks)
    named = response.headers.get("content-encoding", "").lower().replace(",", " ").split()
    codings = [coding for coding in named if coding in _DECODERS]
    if len(codings) > _MOST_CODINGS:
        raise DecodeError
    try:
        for coding in reversed(codings):
            if len(body) > limit:
                break
            body = _DECODERS[coding](body, limit)
    except (zlib.error, brotli.error, zstd.ZstdError) as error:
        raise DecodeError from error
    return body


def read_page_or_notice(response: BaseHTTPResponse, limit: int) -> bytes:
    """The status of an error or a redirect stands even if the notice that comes with it is broken."""
    try:
        return read_at_most(response, limit)
    except (DecodeError, ProtocolError):
        if response.status < 300 and response.status != _NO_CONTENT:
            raise
        return b""


def _members(start: Callable[[], Any], signature: bytes, packed: bytes, limit: int) -> bytes:
    """One stream may follow another. Anything else after the first is padding, which browsers ignore too."""
    parts, size, offset, decoder = [], 0, 0, start()
    while size <= limit and offset < len(packed):
        piece = packed[offset : offset + _PIECE_BYTES]
        parts.append(decoder.decompress(piece, limit + 1 - size))
        size, offset = size + len(parts[-1]), offset + len(piece)
        if decoder.eof:
            offset -= len(decoder.unused_data)
            if not (signature and packed.startswith(signature, offset)):
                break
            decoder = start()
    if size <= limit and not decoder.eof:
        raise ProtocolError(_ENDED_EARLY)
    return b"".join(parts)


def _deflate(packed: bytes, limit: int) -> bytes:
    """Servers send it with zlib's header, as they should, or without."""
    has_header = len(packed) > 1 and packed[0] & 0x0F == zlib.DEFLATED and int.from_bytes(packed[:2]) % 31 == 0
    return _members(partial(zlib.decompressobj, 15 if has_header else -15), b"", packed, limit)


def _brotli(packed: bytes, limit: int) -> bytes:
    decoder, parts, size = brotli.Decompressor(), [], 0
    while size <= limit and not decoder.is_finished():
        parts.append(decoder.process(packed, output_buffer_limit=_CHUNK_BYTES))
        if not parts[-1] and not decoder.is_finished():
            raise ProtocolError(_ENDED_EARLY)
        size, packed = size + len(parts[-1]), b""
    return b"".join(parts)


_gzip = partial(_members, partial(zlib.decompressobj, 31), b"\x1f\x8b")
_DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "gzip": _gzip,
    "x-gzip": _gzip,
    "deflate": _deflate,
    "br": _brotli,
    "zstd": partial(_members, zstd.ZstdDecompressor, b"\x28\xb5\x2f\xfd"),
}
