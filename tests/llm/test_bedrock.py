"""moto has no Converse, so botocore's Stubber checks each request and reply against AWS's own API model."""

import boto3
import pytest
from botocore.stub import ANY, Stubber

from pagefacts.llm import llm_from
from pagefacts.llm.bedrock import BedrockModel
from pagefacts.ports import Completion, ModelError

MODEL = "us.amazon.nova-micro-v1:0"
SCHEMA = {"type": "object", "properties": {}}
PLAIN = {"modelId": MODEL, "messages": ANY, "inferenceConfig": {"maxTokens": 4096, "temperature": 0}}


def reply(block, stop):
    return {
        "output": {"message": {"role": "assistant", "content": [block]}},
        "stopReason": stop,
        "usage": {"inputTokens": 12, "outputTokens": 3, "totalTokens": 15},
        "metrics": {"latencyMs": 1},
    }


@pytest.fixture
def stub():
    with Stubber(boto3.client("bedrock-runtime")) as stub:
        yield stub
        stub.assert_no_pending_responses()


def test_a_model_id_keeps_its_colons():
    assert llm_from(f"bedrock:{MODEL}", {}).model_id == MODEL


def test_the_answer_is_a_forced_tool_call(stub):
    tool = {"toolSpec": {"name": "report", "description": ANY, "inputSchema": {"json": SCHEMA}}}
    request = PLAIN | {
        "messages": [{"role": "user", "content": [{"text": "Find it"}]}],
        "toolConfig": {"tools": [tool], "toolChoice": {"tool": {"name": "report"}}},
    }
    used = {"toolUse": {"toolUseId": "1", "name": "report", "input": {"a": 1}}}
    stub.add_response("converse", reply(used, "tool_use"), request)
    assert BedrockModel(MODEL, stub.client).complete("Find it", SCHEMA | {"additionalProperties": False}) == Completion(
        '{"a": 1}', 12, 3
    )


def test_a_model_that_takes_no_forced_tool_is_asked_in_text_from_then_on(stub):
    stub.add_client_error("converse", "ValidationException", "This model doesn't support the toolChoice.tool field.")
    model = BedrockModel(MODEL, stub.client)
    for _ in range(2):
        stub.add_response("converse", reply({"text": '{"a": 1}'}, "end_turn"), PLAIN)
        assert model.complete("Find it", SCHEMA).text == '{"a": 1}'


def test_a_garbled_tool_call_is_asked_again_in_text_for_that_page_alone(stub):
    model = BedrockModel(MODEL, stub.client)
    stub.add_client_error("converse", "ModelErrorException", "The model produced an invalid sequence.", 424)
    stub.add_response("converse", reply({"text": "{}"}, "end_turn"), PLAIN)
    stub.add_response("converse", reply({"text": "{}"}, "end_turn"), PLAIN | {"toolConfig": ANY})
    assert [model.complete("Find it", SCHEMA).text for _ in range(2)] == ["{}", "{}"]


@pytest.mark.parametrize(
    ("complaint", "settings"),
    [
        ("The maximum tokens you requested exceeds the model limit of 2048. Try again.", {"maxTokens": 2048}),
        ("#/max_gen_len: 4096 is not less or equal to 3072, please reformat your input", {"maxTokens": 3072}),
        ("maxTokens is too large", {}),
    ],
)
def test_a_model_with_a_lower_limit_is_asked_within_it_from_then_on(stub, complaint, settings):
    model = BedrockModel("meta.some-model", stub.client)
    stub.add_client_error("converse", "ValidationException", complaint)
    request = {"modelId": ANY, "messages": ANY, "toolConfig": ANY, "inferenceConfig": settings}
    for _ in range(2):
        stub.add_response("converse", reply({"text": "{}"}, "end_turn"), request)
        assert model.complete("Find it", SCHEMA).text == "{}"


@pytest.mark.parametrize("code", ["ThrottlingException", "AccessDeniedException", "ValidationException"])
def test_an_error_is_explained_without_the_account(stub, code):
    stub.add_client_error("converse", code, "arn:aws:iam::123456789012:role/api must first submit use case details.")
    with pytest.raises(ModelError, match=f"{code}.*submit use case details") as failure:
        BedrockModel(MODEL, stub.client).complete("Find it", SCHEMA)
    assert "123456789012" not in str(failure.value)


@pytest.mark.parametrize("stop", ["max_tokens", "guardrail_intervened", "content_filtered"])
def test_an_unfinished_answer_is_an_error_that_still_counts_its_tokens(stub, stop):
    stub.add_response("converse", reply({"text": "{"}, stop))
    with pytest.raises(ModelError, match=stop) as failure:
        BedrockModel(MODEL, stub.client).complete("Find it", SCHEMA)
    assert (failure.value.input_tokens, failure.value.output_tokens) == (12, 3)
