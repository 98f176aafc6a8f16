"""A provider's name, as a person writes it, to its client."""

import os
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from pagefacts.errors import PagefactsError
from pagefacts.llm.bedrock import BedrockModel
from pagefacts.llm.bounds import MAX_OUTPUT_TOKENS, MAX_THINKING_TOKENS
from pagefacts.llm.chat import ChatModel
from pagefacts.llm.keys import KeySource
from pagefacts.ports import LlmFallback

_GEMINI_MODEL = "gemini-flash-latest"
_GEMINI_THAT_THINKS = re.compile(r"(?:models/)?gemini-(?!1\.|2\.0)")
_SERVICES = {
    "gemini": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
}


def llm_from(provider: str, environ: Mapping[str, str] | None = None) -> LlmFallback:
    """From `bedrock:MODEL`, `gemini[:MODEL]` or `openai:MODEL`. Nothing is contacted until the model is asked."""
    settings = {name: value.strip() for name, value in (os.environ if environ is None else environ).items()}
    name, _, model = provider.strip().partition(":")
    if name == "gemini":
        model = model or _GEMINI_MODEL
    if not model or name not in ("bedrock", *_SERVICES):
        raise _invalid(f"{provider!r:.100} names no model. Use bedrock:MODEL, gemini, gemini:MODEL or openai:MODEL.")
    if name == "bedrock":
        return BedrockModel(model)

    own_url, variable = _SERVICES[name]
    # Whoever has set OPENAI_BASE_URL holds that server's key in OPENAI_API_KEY, and it must not go to OpenAI.
    usual_url = (name == "openai" and settings.get("OPENAI_BASE_URL")) or own_url
    url = (settings.get("PAGEFACTS_LLM_BASE_URL") or usual_url).rstrip("/")
    _check_url(url)
    key, secret = settings.get(variable), settings.get("PAGEFACTS_LLM_SECRET")
    if url == own_url and not (key or secret):
        raise _invalid(f"{name} needs a key. Set {variable}, or name a Secrets Manager secret in PAGEFACTS_LLM_SECRET.")
    return ChatModel(model, url, KeySource(key or "", secret or ""), _limits(name, model, url))


def _limits(service: str, model: str, url: str) -> dict[str, Any]:
    if service == "gemini" and _GEMINI_THAT_THINKS.match(model):
        # Its thinking counts against the limit, and left to itself can use all of it.
        return {"max_tokens": MAX_OUTPUT_TOKENS + MAX_THINKING_TOKENS, "reasoning_effort": "low"}
    # OpenAI's newer models refuse `max_tokens`, and Ollama knows no other name for it.
    return {"max_completion_tokens" if url == _SERVICES["openai"][0] else "max_tokens": MAX_OUTPUT_TOKENS}


def _check_url(url: str) -> None:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return
    except ValueError:
        pass
    raise _invalid("The model's base URL must be an http or https URL, such as http://127.0.0.1:11434/v1.")


def _invalid(detail: str) -> PagefactsError:
    return PagefactsError("invalid_request", detail)
