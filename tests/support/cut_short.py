"""The ways in which a list of lamps can come cut short, and some in which it is whole although it may not look so."""

import gzip
import zlib

import brotli

from pagefacts.fetch.bodies import zstd
from tests.support.servers import Reply
from tests.support.shop import page

LIST = (page(count=400) + "</body></html>").encode()
# Nothing in this markup shows where it should end.
LOOSE = b"".join(b"<p>Lamp %d</p>" % number for number in range(3_000))
PACKERS = {"gzip": gzip.compress, "deflate": zlib.compress, "br": brotli.compress, "zstd": zstd.compress}


def until_closed(body, headers=""):
    return Reply(
        f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close\r\n{headers}\r\n".encode() + body, raw=True
    )


def halved(coding, body):
    packed = PACKERS[coding](body)
    return Reply(packed[: len(packed) // 2], headers={"Content-Encoding": coding})


CUT_SHORT = {
    **{coding: halved(coding, LIST) for coding in PACKERS},
    "gzip of loose markup": halved("gzip", LOOSE),
    "gzip with no length": until_closed(gzip.compress(LIST)[:2_000], "Content-Encoding: gzip\r\n"),
    "a part": Reply(LOOSE[:9_000], 206, {"Content-Range": f"bytes 0-8999/{len(LOOSE)}"}),
    "no last chunk": until_closed(b"%x\r\n%s\r\n" % (len(LOOSE), LOOSE), "Transfer-Encoding: chunked\r\n"),
    "closed between records": until_closed(LIST[: LIST.index(b"</li>", 9_000) + 5]),
    "closed in a tag": until_closed(LOOSE + b"<a href='/la"),
    "closed in a script": until_closed(b"<p>Lamps<script>let lamps = ["),
    "closed in a table": until_closed(b"<html><table><tr><td>Lamp</td></tr>"),
    "last chunk in mid-list": Reply([LIST[:9_000]]),
}
WHOLE = {
    "a range that is all of it": Reply(LIST, 206, {"Content-Range": f"bytes 0-{len(LIST) - 1}/{len(LIST)}"}),
    "optional end tags left out": until_closed(b"<!doctype html><html><body><ul><li>Lamp 1<li>Lamp 2</ul><p>Ask us"),
    "a wrapper left open": until_closed(b"<div><ul><li>Lamp 1</li></ul>"),
    "a script after the end": until_closed(b"<html><body><div><p>Lamp</BODY></HTML><script>count()</script>"),
    "gzip of loose markup": Reply(gzip.compress(LOOSE), headers={"Content-Encoding": "gzip"}),
}
