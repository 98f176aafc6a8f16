"""The API and render functions, as built."""

import json

import pytest

from local.template import ROOT, Template
from pagefacts.render.wire import read_reply
from tests.stack.deployment import sample_event
from tests.support.servers import Reply, Site

LAMPS = [{"title": "string", "price": "number"}]


@pytest.fixture
def call(stack, site):
    def call(event_name, function="ApiFunction", body=None):
        event = sample_event(event_name, {"https://example.com": site.origin})
        reply = stack.invoke(function, event | ({"body": json.dumps(body)} if body else {}))
        assert reply["statusCode"] == 200, reply["body"]
        return json.loads(reply["body"])

    return call


def test_a_plan_is_learned_stored_in_dynamodb_and_used_by_another_instance(stack, call):
    learned = call("api-records")
    assert learned["data"][0] == {"title": "Arc lamp", "price": 89, "url": "https://shop.example/p/arc"}
    assert (len(learned["data"]), learned["source"]) == (3, "learned")

    stack.start("ApiFunction", alias="SecondInstance")
    cached = call("api-records", "SecondInstance")
    assert (cached["data"], cached["cache"], cached["issues"]) == (learned["data"], "hit", [])
    reads = ["dynamodb:GetItem"] * 2  # The site's lessons, and the schema's plans.
    assert stack.actions_of("SecondInstance") in (reads, [*reads, "dynamodb:UpdateItem"])


def test_lessons_are_imported_listed_and_forgotten(call):
    call("api-lessons-import")
    assert len(call("api-lessons")["lessons"]) == 1
    assert call("api-lessons-forget") == {"forgotten": 1}


def test_a_page_is_fetched_for_records_and_for_facts(call):
    assert call("api-records-url")["data"] == {"title": "Arc lamp"}
    answer = call("api-extract")
    assert answer["schema_choice"]["page_type"] == "product"
    assert answer["facts"]["name"]["value"] == "Arc lamp"


def test_schemas_are_suggested(call):
    assert call("api-suggest")["suggestions"][0]["count"] == 3


def test_a_shell_is_sent_to_the_render_function(stack, site, call):
    answer = call("api-records-url", body={"url": site.url("/app"), "schema": LAMPS})
    assert answer["profile"] == "render", answer["issues"]
    assert [record["price"] for record in answer["data"]] == [10, 20, 30, 40]
    assert stack.actions_of("ApiFunction").count("lambda:InvokeFunction") == 1
    assert stack.actions_of("RenderFunction") == []


def test_the_render_function_answers_its_sample_event(stack, site):
    reply = stack.invoke("RenderFunction", sample_event("render", {"https://example.com": site.origin}))
    assert b"<h1>Arc lamp</h1>" in read_reply(json.dumps(reply).encode()).body


def test_the_openapi_document_is_in_the_layer(call):
    assert "/api/records" in call("api-openapi")["paths"]


def test_logs_carry_the_correlation_id_and_metrics_but_no_page_or_secret(stack, site, call):
    call("api-records-url", body={"url": site.url("/?token=hush"), "schema": LAMPS[0], "headers": {"Cookie": "a=hush"}})
    log = stack.log_of("ApiFunction")
    lines = [json.loads(line) for line in log.splitlines() if line.startswith("{")]
    assert "sample-request" in {line.get("correlation_id") for line in lines}
    namespaces = {line["_aws"]["CloudWatchMetrics"][0]["Namespace"] for line in lines if "_aws" in line}
    assert namespaces == {stack.template.properties("ApiFaultAlarm")["Namespace"]}
    assert "hush" not in log
    assert "Arc lamp" not in log


def test_the_models_key_is_read_from_secrets_manager(stack, call):
    secret = stack.aws.client("secretsmanager").create_secret(Name="model-key", SecretString="model-key-text")["ARN"]
    completion = {"choices": [{"finish_reason": "stop", "message": {"content": json.dumps({"glaze": "celadon"})}}]}
    with Site({"/v1/chat/completions": Reply(json.dumps(completion), content_type="application/json")}) as model:
        parameters = {"Llm": "openai:some-model", "LlmBaseUrl": model.url("/v1"), "LlmSecretArn": secret}
        stack.start("ApiFunction", alias="WithModel", template=Template.load(stack.aws.url, parameters=parameters))
        page = "<main><h1>Tea bowl</h1><p>Thrown by hand and dipped in celadon before firing.</p></main>"
        answer = call("api-records", "WithModel", {"html": page, "schema": {"glaze": "string"}})
    assert (answer["data"], answer["llmFields"]) == ({"glaze": "celadon"}, ["glaze"]), answer["issues"]
    assert model.headers_at("/v1/chat/completions")["Authorization"] == "Bearer model-key-text"
    assert "model-key-text" not in stack.log_of("WithModel")


@pytest.mark.parametrize("naming", ["ARN", "Name"])
def test_api_keys_are_checked_against_the_secret_and_never_logged(stack, naming):
    key, function = "hush-0123456789abcdef", f"KeyCheckBy{naming}"
    secret = stack.aws.client("secretsmanager").create_secret(Name=f"keys-{naming}", SecretString=f"{key} hush")
    template = Template.load(stack.aws.url, parameters={"ApiKeySecret": secret[naming]})
    stack.start("KeyCheckFunction", alias=function, template=template)
    events = [sample_event("key-check", {"put-a-key-of-yours-here": given}) for given in (key, key[:-1], "hush")]
    assert [stack.invoke(function, event)["isAuthorized"] for event in events] == [True, False, False]
    assert stack.actions_of(function) == ["secretsmanager:GetSecretValue"]
    assert "are ignored: 1" in stack.log_of(function)
    assert "hush" not in stack.log_of(function)


def test_with_the_variables_of_sam_local_the_api_needs_no_account(stack, call, tmp_path):
    file = json.loads((ROOT / "sam-local.json").read_text().replace("/tmp/", f"{tmp_path}/"))
    stack.start("ApiFunction", alias="SamLocal", overrides=file["Parameters"] | file["ApiFunction"])
    assert [call("api-records", "SamLocal")["cache"] for _ in range(2)] == ["miss", "hit"]
    assert stack.actions_of("SamLocal") == []


def test_a_call_that_a_role_does_not_allow_is_noticed(deployment):
    table = deployment.template.name("PlansTable")
    key = {"etld1": {"S": "shop.example"}, "schema_hash": {"S": "0"}}
    for caller in ("ApiFunction", "RenderFunction"):
        deployment.aws.client("dynamodb", aws_access_key_id=caller).get_item(TableName=table, Key=key)
    assert deployment.refused_calls() == [("RenderFunction", "dynamodb:GetItem", deployment.template.arn("PlansTable"))]
