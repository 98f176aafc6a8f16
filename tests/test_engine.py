import pytest

from pagefacts import DynamoSelectorCache, PagefactsError, SelectorCache
from pagefacts.engine import Engine
from pagefacts.facts import FactsRequest
from pagefacts.records import RecordsRequest
from pagefacts.records.stored.entry import Key
from tests.support.servers import Site
from tests.support.shop import SCHEMA, messages, page, products


def test_a_lambda_function_with_empty_settings_has_sqlite_and_no_browser_or_model(tmp_path):
    empty = {f"PAGEFACTS_{name}": "" for name in ("PLANS_TABLE", "RENDER_FUNCTION", "LLM")}
    engine = Engine.from_environment(
        empty | {"AWS_LAMBDA_FUNCTION_NAME": "api", "PAGEFACTS_CACHE_PATH": str(tmp_path / "plans.db")}
    )
    assert isinstance(engine.cache, SelectorCache)
    assert (engine.cache.path, engine.renderer, engine.llm) == (tmp_path / "plans.db", None, None)


def test_a_named_table_and_model_are_used():
    engine = Engine.from_environment({"PAGEFACTS_PLANS_TABLE": "plans", "PAGEFACTS_LLM": "bedrock:some-model"})
    assert isinstance(engine.cache, DynamoSelectorCache)
    assert (engine.cache.table_name, engine.llm.model_id) == ("plans", "some-model")


def test_a_model_with_no_key_stops_a_command_but_is_only_a_warning_in_a_function():
    settings = {"PAGEFACTS_LLM": "gemini"}
    with pytest.raises(PagefactsError, match="needs a key"):
        Engine.from_environment(settings)
    engine = Engine.from_environment(settings | {"AWS_LAMBDA_FUNCTION_NAME": "api"})
    result = engine.records(RecordsRequest.parse({"html": page(), "schema": [SCHEMA[0] | {"horsepower": "number"}]}))
    assert result.record == products()[0] | {"url": "/p/0", "horsepower": None}
    assert "needs a key" in messages(result)


def test_facts_are_fetched_under_the_given_settings():
    html = '<h1>Arc lamp</h1><script type="application/ld+json">{"@type": "Product", "name": "Arc lamp"}</script>'
    with Site({"/": html}) as site:
        request = FactsRequest.parse(
            {"url": site.url(), "schema": {"type": "object", "properties": {"name": {"type": "string"}}}}
        )
        with pytest.raises(PagefactsError) as refusal:
            Engine.from_environment({}).facts(request)
        result = Engine.from_environment({"PAGEFACTS_ALLOW_HOSTS": site.host}).facts(request)
    assert refusal.value.code == "address_refused"
    assert result.to_dict()["facts"]["name"]["value"] == "Arc lamp"


def test_a_flush_that_fails_is_logged_and_not_raised(aws, caplog):
    engine = Engine.from_environment({"PAGEFACTS_PLANS_TABLE": "absent"}, hold_counts=True)
    engine.cache.count(Key("shop.example", "abc"), "revision", 0)
    engine.flush()
    assert "ResourceNotFoundException" in caplog.text
