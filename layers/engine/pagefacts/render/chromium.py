"""Finding Chromium, and starting one that can reach nothing by itself."""

import logging
import os
import shutil
from typing import TYPE_CHECKING

from pagefacts.errors import NoBrowser

if TYPE_CHECKING:
    from playwright.async_api import Browser, Playwright

_PROGRAMS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
_FLAGS = (
    # Only the page's context is given the gate. The browser's own traffic (updates, sign-in) gets this dead end.
    "--proxy-server=socks5://nowhere.invalid",
    # Without these, loopback, DNS prefetching and WebRTC would each go around a proxy.
    "--proxy-bypass-list=<-loopback>",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--disable-gpu",
    "--js-flags=--max-old-space-size=512",
)
# Lambda offers neither the namespaces that the zygote wants nor the room for a process per site.
_LAMBDA_FLAGS = ("--no-zygote", "--single-process")
_INHERITED_VARIABLES = ("PATH", "LANG", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT")


def find_chromium() -> str:
    if chosen := os.environ.get("PAGEFACTS_CHROMIUM"):
        if path := shutil.which(chosen):
            return path
        raise NoBrowser("render_failed", f"PAGEFACTS_CHROMIUM names {chosen}, which is not a program.")
    if path := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return path
    raise NoBrowser(
        "render_failed",
        "Rendering needs Chromium, and there is none on PATH. Install it (on Debian: apt-get install "
        "chromium-headless-shell), or set PAGEFACTS_CHROMIUM to a Chromium or Chrome program.",
    )


class Launcher:
    def __init__(self, playwright: "Playwright") -> None:
        self._playwright = playwright
        self._on_lambda = "AWS_LAMBDA_FUNCTION_NAME" in os.environ
        self._sandbox = not self._on_lambda and not (hasattr(os, "geteuid") and os.geteuid() == 0)

    async def launch(self, program: str, home: str) -> "Browser":
        """With Chromium's own sandbox wherever the system has one to give."""
        from playwright.async_api import Error

        sandbox = self._sandbox
        inherited = {name: os.environ[name] for name in _INHERITED_VARIABLES if name in os.environ}
        try:
            return await self._playwright.chromium.launch(
                executable_path=program,
                args=_FLAGS + _LAMBDA_FLAGS if self._on_lambda else _FLAGS,
                env={**inherited, "HOME": home, "TMPDIR": home},
                chromium_sandbox=sandbox,
            )
        except Error as error:
            if not (sandbox and ("sandboxing failed" in error.message or "No usable sandbox" in error.message)):
                raise
        logging.getLogger("pagefacts").warning("Chromium has no sandbox on this system, so pages run without one.")
        self._sandbox = False
        return await self.launch(program, home)
