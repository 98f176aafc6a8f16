"""The OpenAI-compatible chat API, which Gemini, OpenAI, Ollama and llama.cpp all serve."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pagefacts.llm.bounds import ANSWER_SECONDS, CONNECT_SECONDS
from pagefacts.llm.keys import KeySource
from pagefacts.ports import Completion, ModelError

if TYPE_CHECKING:
    from urllib3 import PoolManager

_MAX_REPLY_BYTES = 1 << 20
_STATUS_HINTS = {
    400: "check that the key is valid and the model supports JSON Schema output",
    401: "check the API key",
    403: "check the API key",
    404: "check the model's name and the base URL",
    429: "it is throttled or out of quota",
}


@dataclass
class ChatModel:
    """The base URL is the operator's own setting, so it may be a private address."""

    model: str
    base_url: str
    keys: KeySource
    limits: dict[str, Any]
    """What bounds the answer, in the words that this server knows."""

    def complete(self, prompt: str, json_schema: dict[str, Any]) -> Completion:
        answer_format = {"name": "values", "strict": True, "schema": json_schema}
        # No temperature is set, since reasoning models refuse any but their own.
        body = self._post(
            {
                "model": self.model,
                "messages": [{"role": "user", "content": prompt}],
                "response_format": {"type": "json_schema", "json_schema": answer_format},
                **self.limits,
            }
        )
        try:
            return _completion(json.loads(body))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ModelError("its server's reply was not a chat completion. Check the base URL.") from None

    def _post(self, request: dict[str, Any]) -> bytes:
        from urllib3.exceptions import HTTPError

        headers = {"Content-Type": "application/json"}
        if key := self.keys.get():
            headers["Authorization"] = f"Bearer {key}"
        url = f"{self.base_url}/chat/completions"
        try:
            with self._pool.request(
                "POST", url, body=json.dumps(request), headers=headers, redirect=False, preload_content=False
            ) as response:
                status, body = response.status, response.read(_MAX_REPLY_BYTES)
        except HTTPError as error:
            cause = getattr(error, "reason", None) or error
            raise ModelError(f"its server did not answer ({type(cause).__name__}).") from None
        if status != 200:
            # The body is left out: a server that refuses a key tends to quote it.
            raise ModelError(f"its server answered HTTP {status}: {_STATUS_HINTS.get(status, 'try again later')}.")
        return body

    @cached_property
    def _pool(self) -> "PoolManager":
        from urllib3 import PoolManager, Timeout

        return PoolManager(maxsize=8, retries=False, timeout=Timeout(connect=CONNECT_SECONDS, read=ANSWER_SECONDS))


def _completion(reply: dict[str, Any]) -> Completion:
    usage, choice = reply.get("usage") or {}, reply["choices"][0]
    read, written, total = (int(usage.get(f"{part}_tokens") or 0) for part in ("prompt", "completion", "total"))
    # Gemini bills its thinking as output, but counts it only in the total.
    tokens = read, max(written, total - read)
    message, finish = choice.get("message") or {}, str(choice.get("finish_reason"))
    if message.get("refusal") or finish.startswith("content_filter"):
        raise ModelError("it refused to answer.", *tokens)
    if finish == "length":
        raise ModelError("its answer was cut off at the token limit.", *tokens)
    return Completion(str(message.get("content") or ""), *tokens)
