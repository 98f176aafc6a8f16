"""The way in by API key: a secret in moto, and the real key check in front of the API's handler."""

import json
import logging
import secrets
import threading
from typing import Any

from local.aws import client_for
from local.function import Function, FunctionFailed, Sandbox
from local.template import Template
from pagefacts.api.server import Handler


class KeyGate:
    """Answers as API Gateway does under a Lambda authorizer, but neither throttles nor remembers a verdict."""

    def __init__(self, template: Template, handler: Handler) -> None:
        self.key = secrets.token_hex(24)
        # An ARN names a secret of some real account, so only its last part is kept.
        self.secret = template.parameters["ApiKeySecret"].rpartition(":")[2]
        client_for(template.endpoint, "secretsmanager").create_secret(Name=self.secret, SecretString=self.key)
        self._check = Sandbox(Function.of(template, "KeyCheckFunction", {"PAGEFACTS_API_KEY_SECRET": self.secret}))
        self._handler = handler
        self._lock = threading.Lock()

    def __call__(self, event: dict[str, Any], context: Any) -> dict[str, Any]:
        if not event["headers"].get("authorization"):
            return _refusal(401, "Unauthorized")
        try:
            with self._lock:
                verdict = self._check.invoke({"version": "2.0", "type": "REQUEST", "headers": event["headers"]})
        except FunctionFailed as failure:
            logging.getLogger(__name__).error("%s", failure)
            return _refusal(500, "Internal Server Error")
        return self._handler(event, context) if verdict["isAuthorized"] else _refusal(403, "Forbidden")

    def close(self) -> None:
        self._check.kill()


def _refusal(status: int, message: str) -> dict[str, Any]:
    headers = {"Content-Type": "application/json"}
    return {
        "statusCode": status,
        "headers": headers,
        "body": json.dumps({"message": message}),
        "isBase64Encoded": False,
    }
