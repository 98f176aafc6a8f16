import json
import logging
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pagefacts import PagefactsError
from pagefacts.llm import llm_from
from pagefacts.ports import Completion, ModelError

SCHEMA = {"type": "object", "properties": {}}
KEY = "sk-not-a-real-key"


def completion(content='{"a": 1}', finish="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **message}, "finish_reason": finish}
    return {"choices": [choice], "usage": {"prompt_tokens": 12, "completion_tokens": 3}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.seen = self.path, self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status:
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(self.server.reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.reply = 200, completion()
        server.settings = {"PAGEFACTS_LLM_BASE_URL": f"http://127.0.0.1:{server.server_port}/v1/"}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_request_and_the_reply(server):
    model = llm_from("openai:llama3.2:1b", server.settings)
    assert model.complete("Find it", SCHEMA) == Completion('{"a": 1}', 12, 3)
    path, headers, body = server.seen
    assert (path, headers["Authorization"]) == ("/v1/chat/completions", None)
    assert body == {
        "model": "llama3.2:1b",
        "messages": [{"role": "user", "content": "Find it"}],
        "response_format": {"type": "json_schema", "json_schema": {"name": "values", "strict": True, "schema": SCHEMA}},
        "max_tokens": 4096,
    }


def test_gemini_s_thinking_has_room_of_its_own_and_is_counted(server):
    server.reply["usage"]["total_tokens"] = 915
    assert llm_from("gemini", server.settings).complete("Find it", SCHEMA).output_tokens == 903
    assert server.seen[2].items() >= {"max_tokens": 16_384, "reasoning_effort": "low"}.items()
    llm_from("gemini:gemma-3", server.settings).complete("Find it", SCHEMA)
    assert "reasoning_effort" not in server.seen[2]


@pytest.mark.parametrize(("provider", "variable"), [("gemini", "GEMINI_API_KEY"), ("openai:m", "OPENAI_API_KEY")])
def test_each_provider_sends_its_own_key(server, provider, variable):
    keys = {"GEMINI_API_KEY": "other", "OPENAI_API_KEY": "other", variable: f"{KEY}\n"}
    llm_from(provider, server.settings | keys).complete("Find it", SCHEMA)
    assert server.seen[1]["Authorization"] == f"Bearer {KEY}"


def test_the_key_follows_openai_s_own_setting_for_the_base_url(server):
    settings = {"OPENAI_BASE_URL": server.settings["PAGEFACTS_LLM_BASE_URL"], "OPENAI_API_KEY": KEY}
    assert "googleapis" in llm_from("gemini", settings | {"GEMINI_API_KEY": "other"}).base_url
    model = llm_from("openai:m", settings)
    assert model.base_url.startswith("http://127.0.0.1")
    model.complete("Find it", SCHEMA)
    assert server.seen[1]["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize("secret", [KEY, json.dumps({"api_key": KEY})])
def test_a_key_is_read_once_from_secrets_manager(server, aws, secret):
    secrets = aws.client("secretsmanager")
    arn = secrets.create_secret(Name="model", SecretString=secret)["ARN"]
    model = llm_from("gemini", server.settings | {"PAGEFACTS_LLM_SECRET": arn})
    model.complete("Find it", SCHEMA)
    secrets.delete_secret(SecretId=arn, ForceDeleteWithoutRecovery=True)
    model.complete("Find it", SCHEMA)
    assert server.seen[1]["Authorization"] == f"Bearer {KEY}"
    with pytest.raises(ModelError, match="ResourceNotFoundException"):
        llm_from("gemini", server.settings | {"PAGEFACTS_LLM_SECRET": arn}).complete("Find it", SCHEMA)


@pytest.mark.parametrize(
    ("status", "reply", "said"),
    [
        (401, {"error": {"message": f"Incorrect API key: {KEY}"}}, "check the API key"),
        (429, {}, "throttled"),
        (307, {}, "HTTP 307"),
        (None, {}, "did not answer"),
        (200, completion(None, refusal="No."), "refused"),
        (200, completion('{"a', finish="length"), "cut off"),
        (200, {"choices": []}, "not a chat completion"),
        (200, "<html>", "not a chat completion"),
    ],
)
def test_a_failure_is_named_and_the_key_is_not(server, caplog, status, reply, said):
    server.status, server.reply = status, reply
    model = llm_from("openai:m", server.settings | {"OPENAI_API_KEY": KEY})
    with caplog.at_level(logging.DEBUG), pytest.raises(ModelError, match=said) as failure:
        model.complete("Find it", SCHEMA)
    assert KEY not in f"{failure.value!r} {model!r} {caplog.text}"


@pytest.mark.parametrize(
    ("provider", "settings", "said"),
    [
        ("claude:x", {}, "bedrock:MODEL"),
        ("openai", {}, "openai:MODEL"),
        ("bedrock:", {}, "bedrock:MODEL"),
        ("gemini", {}, "GEMINI_API_KEY"),
        ("openai:m", {"PAGEFACTS_LLM_BASE_URL": "localhost:11434"}, "base URL"),
    ],
)
def test_a_bad_setting_is_refused_at_once(provider, settings, said):
    with pytest.raises(PagefactsError, match=said):
        llm_from(provider, settings)
