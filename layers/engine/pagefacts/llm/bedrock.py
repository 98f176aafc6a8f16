"""Amazon Bedrock's Converse API."""

import json
import re
import threading
from typing import Any

from pagefacts.aws import aws_client, aws_error_name
from pagefacts.llm.bounds import ANSWER_SECONDS, CONNECT_SECONDS, MAX_OUTPUT_TOKENS
from pagefacts.ports import Completion, ModelError

_TOOL = "report"
_FINISHED = ("end_turn", "tool_use", "stop_sequence")
# Nova takes no others.
_TOP_LEVEL_KEYS = ("type", "properties", "required")
_ABOUT_THE_LIMIT = re.compile(r"max(?:imum)?[ _]?(?:new_|output_?)?tokens|max_gen_len", re.IGNORECASE)
_ACCOUNT = re.compile(r"arn:[\w-]+:\w+:[\w-]*:\d{12}:\S*|\b\d{12}\b")
_LONGEST_EXPLANATION = 600


class BedrockModel:
    def __init__(self, model_id: str, client: Any = None) -> None:
        self.model_id = model_id
        self._client = client
        self._lock = threading.Lock()
        self._takes_tools = True
        self._token_limit: int | None = MAX_OUTPUT_TOKENS

    def complete(self, prompt: str, json_schema: dict[str, Any]) -> Completion:
        from botocore.exceptions import BotoCoreError, ClientError

        try:
            reply = self._converse(prompt, json_schema)
        except (BotoCoreError, ClientError) as error:
            raise ModelError(f"the call to Bedrock failed ({aws_error_name(error)}){_explanation(error)}.") from error
        usage = reply.get("usage", {})
        tokens = usage.get("inputTokens", 0), usage.get("outputTokens", 0)
        if reply["stopReason"] not in _FINISHED:
            raise ModelError(f"Bedrock stopped it ({reply['stopReason']}).", *tokens)
        blocks = reply["output"].get("message", {}).get("content", [])
        inputs = (json.dumps(block["toolUse"]["input"]) for block in blocks if "toolUse" in block)
        return Completion(next(inputs, None) or "".join(block.get("text", "") for block in blocks), *tokens)

    def _converse(self, prompt: str, json_schema: dict[str, Any]) -> dict[str, Any]:
        """A forced tool call holds the answer to the schema. A model that refuses one is shown the schema as text."""
        client, with_tool, limit = self._connected(), self._takes_tools, self._token_limit
        while True:
            try:
                reply = dict(client.converse(**self._request(prompt, json_schema, with_tool, limit)))
            except client.exceptions.ModelErrorException:
                # The model garbled its tool call, which says nothing about the next page.
                if not with_tool:
                    raise
                with_tool = False
            except client.exceptions.ValidationException as error:
                if limit is not None and _ABOUT_THE_LIMIT.search(str(error)):
                    limit = _lower_limit(str(error), limit)
                elif with_tool and "tool" in str(error).lower():
                    with_tool = self._takes_tools = False
                else:
                    raise
            else:
                self._token_limit = limit
                return reply

    def _request(self, prompt: str, json_schema: dict[str, Any], with_tool: bool, limit: int | None) -> dict[str, Any]:
        settings = {} if limit is None else {"maxTokens": limit}
        # Nova needs this to call tools reliably, and some other models refuse any temperature but their own.
        if "amazon.nova" in self.model_id:
            settings["temperature"] = 0
        text = prompt if with_tool else f"{prompt}\nFollow this JSON Schema: {json.dumps(json_schema)}"
        messages = [{"role": "user", "content": [{"text": text}]}]
        request = {"modelId": self.model_id, "messages": messages, "inferenceConfig": settings}
        if not with_tool:
            return request
        shape = {key: value for key, value in json_schema.items() if key in _TOP_LEVEL_KEYS}
        tool = {"name": _TOOL, "description": "Report the values found.", "inputSchema": {"json": shape}}
        return request | {"toolConfig": {"tools": [{"toolSpec": tool}], "toolChoice": {"tool": {"name": _TOOL}}}}

    def _connected(self) -> Any:
        with self._lock:
            if self._client is None:
                self._client = aws_client(
                    "bedrock-runtime", connect_seconds=CONNECT_SECONDS, read_seconds=ANSWER_SECONDS
                )
            return self._client


def _lower_limit(complaint: str, limit: int) -> int | None:
    """The one that the model's complaint names. With none, the model's own applies."""
    return max((number for number in map(int, re.findall(r"\d{3,9}", complaint)) if number < limit), default=None)


def _explanation(error: Exception) -> str:
    """AWS's own words, which name a model's first-use step. The caller sees them, so the account is left out."""
    message = (getattr(error, "response", None) or {}).get("Error", {}).get("Message") or ""
    return f": {_ACCOUNT.sub('...', message)[:_LONGEST_EXPLANATION].rstrip('. ')}" if message else ""
