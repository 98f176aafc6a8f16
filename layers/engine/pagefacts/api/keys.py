"""API keys: which ones a secret holds, and whether a request bears one. No message here ever holds a key."""

import hmac
import json
import logging
import math
import re
import time
from collections.abc import Callable, Mapping
from functools import cached_property
from hashlib import sha256
from typing import Any

from pagefacts.aws import aws_client

SHORTEST_KEY = 16
SECRET_SECONDS = 30


class KeyCheck:
    """Raises where the secret cannot be read, so that API Gateway lets no one in and remembers no verdict."""

    def __init__(self, secret_id: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._secret_id = secret_id
        self._clock = clock
        self._digests: list[tuple[int, bytes]] = []
        self._read_at = -math.inf

    def answer(self, event: Mapping[str, Any]) -> dict[str, Any]:
        """An authorizer's simple response. The access log shows `key`, the key's place in the secret."""
        scheme, _, key = (event.get("headers") or {}).get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return {"isAuthorized": False}
        # Digests are of one length and all are compared, so the time taken tells nothing about any key.
        given = _digest(key.strip())
        places = [place for place, digest in self._current() if hmac.compare_digest(digest, given)]
        return {"isAuthorized": True, "context": {"key": str(places[0])}} if places else {"isAuthorized": False}

    def _current(self) -> list[tuple[int, bytes]]:
        if self._clock() - self._read_at >= SECRET_SECONDS:
            keys = keys_in(self._client.get_secret_value(SecretId=self._secret_id).get("SecretString", ""))
            self._digests = [(place, _digest(key)) for place, key in enumerate(keys, 1) if len(key) >= SHORTEST_KEY]
            self._read_at = self._clock()
            if short := len(keys) - len(self._digests):
                logging.getLogger(__name__).warning("Keys under %d characters are ignored: %d.", SHORTEST_KEY, short)
        return self._digests

    @cached_property
    def _client(self) -> Any:
        return aws_client("secretsmanager", connect_seconds=1, read_seconds=2)


def keys_in(secret: str) -> list[str]:
    """Keys apart by white space or commas, a JSON array of them, or the values of the console's key/value pairs."""
    secret = secret.removeprefix("\ufeff").strip()
    if not secret.startswith(("{", "[")):
        return re.findall(r"[^\s,]+", secret)
    try:
        parsed = json.loads(secret)
    except ValueError:
        raise ValueError("The secret of API keys opens like JSON, but is not JSON.") from None
    keys = list(parsed.values() if isinstance(parsed, dict) else parsed)
    if not all(isinstance(key, str) for key in keys):
        raise ValueError("Each key in the secret of API keys must be a string.")
    return [key.strip() for key in keys]


def _digest(key: str) -> bytes:
    return sha256(key.encode("utf-8", "surrogatepass")).digest()
