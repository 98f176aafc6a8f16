"""What template.yaml promises. tests/stack checks it against the calls that the functions really make."""

import json
import re

import pytest

from local.template import BUCKET, FUNCTION, QUEUE, ROOT, TABLE, Template
from pagefacts.api.keys import SECRET_SECONDS
from tests.support.policies import allows, grants_of

NEW_ACCOUNT_CONCURRENCY = 10
SECRET = "arn:aws:secretsmanager:us-east-1:123456789012:secret:model-key-AbCdEf"


def deployed(**parameters):
    return Template.load("http://127.0.0.1:5000", parameters=parameters)


def services_open_to(template, function):
    return {grant.action.partition(":")[0] for grant in grants_of(template, function)}


@pytest.fixture(scope="module")
def template():
    return deployed()


def test_the_render_function_can_write_its_own_log_and_nothing_else():
    template = deployed(Llm="bedrock:some.model-v1:0", LlmSecretArn=SECRET)
    log = template.arn("RenderLogs")
    granted = {(grant.action, grant.resource) for grant in grants_of(template, "RenderFunction")}
    assert granted == {("logs:CreateLogStream", log), ("logs:PutLogEvents", log)}
    assert not [name for name in template.environment("RenderFunction") if re.search("TABLE|BUCKET|QUEUE|LLM", name)]


def test_lambda_keeps_the_render_functions_tenants_apart(template):
    assert template.properties("RenderFunction")["TenancyConfig"] == {"TenantIsolationMode": "PER_TENANT"}


def test_no_function_is_granted_a_wildcard_action_or_another_stacks_resource(template):
    own = [template.arn(name) for kind in (BUCKET, QUEUE, TABLE, FUNCTION) for name in template.ids(kind)]
    own += [template.arn(name) for name in template.ids("AWS::Logs::LogGroup")]
    for function in template.ids(FUNCTION):
        for grant in grants_of(template, function):
            assert "*" not in grant.action
            assert grant.resource.removesuffix("/*") in own or grant.resource.endswith(":event-bus/default")


def test_the_api_cannot_touch_buckets_or_queues_or_change_a_job(template):
    assert services_open_to(template, "ApiFunction") == {"logs", "dynamodb", "lambda"}
    assert not allows(template, "ApiFunction", "dynamodb:UpdateItem", template.arn("JobsTable"))


@pytest.mark.parametrize("llm", ["", "gemini", "openai:some-model"])
def test_bedrock_and_secrets_are_closed_unless_asked_for(llm):
    template = deployed(Llm=llm)
    for function in template.ids(FUNCTION):
        assert not services_open_to(template, function) & {"bedrock", "secretsmanager"}


def test_a_model_and_its_key_are_opened_to_the_functions_that_extract():
    template = deployed(Llm="bedrock:some.model-v1:0", LlmSecretArn=SECRET)
    models = "arn:aws:bedrock:us-east-1::foundation-model/"

    def callers(action, resource):
        return {function for function in template.ids(FUNCTION) if allows(template, function, action, resource)}

    assert callers("bedrock:InvokeModel", models + "some.model-v1:0") == {"ApiFunction", "BatchWorkFunction"}
    project = "arn:aws:bedrock:us-east-1:123456789012:project/default"
    assert callers("bedrock:InvokeModel", project) == {"ApiFunction", "BatchWorkFunction"}
    assert callers("bedrock:InvokeModel", models + "another.model-v1:0") == set()
    assert callers("secretsmanager:GetSecretValue", SECRET) == {"ApiFunction", "BatchWorkFunction"}


def test_every_route_is_signed_throttled_and_documented(template):
    api = template.properties("HttpApi")
    assert api["Auth"] == {"EnableIamAuthorizer": True, "DefaultAuthorizer": "AWS_IAM"}
    assert api["DefaultRouteSettings"].keys() == {"ThrottlingRateLimit", "ThrottlingBurstLimit"}
    routes = [event["Properties"] for event in template.properties("ApiFunction")["Events"].values()]
    assert all(route["ApiId"] == template.ref("HttpApi") and "Auth" not in route for route in routes)
    paths = json.loads((ROOT / "layers/engine/pagefacts/api/openapi.json").read_text())["paths"]
    documented = {(method.upper(), path) for path, methods in paths.items() for method in methods}
    assert {(route["Method"], route["Path"]) for route in routes} == documented


def test_without_a_secret_of_keys_nothing_of_that_way_in_exists(template):
    resources = template.document["Resources"]
    kinds = {resource["Type"] for resource in resources.values()}
    assert not [name for kind in kinds for name in template.ids(kind) if "Key" in name or "ApiGateway" in kind]


def test_every_route_by_key_is_checked_and_throttled():
    template = deployed(ApiKeySecret="team/keys")
    [route] = map(template.properties, template.ids("AWS::ApiGatewayV2::Route"))
    assert (route["AuthorizationType"], route["AuthorizerId"]) == ("CUSTOM", template.ref("KeyApiAuthorizer"))
    authorizer, stage = template.properties("KeyApiAuthorizer"), template.properties("KeyApiStage")
    assert f"/{template.arn('KeyCheckFunction')}/" in authorizer["AuthorizerUri"]
    assert authorizer["AuthorizerResultTtlInSeconds"] + SECRET_SECONDS <= 60
    assert stage["DefaultRouteSettings"] == template.properties("HttpApi")["DefaultRouteSettings"]


@pytest.mark.parametrize("given", [SECRET, "model-key"])
def test_the_keys_are_open_to_their_check_alone(given):
    template = deployed(ApiKeySecret=given)
    action = "secretsmanager:GetSecretValue"
    assert [name for name in template.ids(FUNCTION) if allows(template, name, action, SECRET)] == ["KeyCheckFunction"]
    assert not allows(template, "KeyCheckFunction", action, SECRET.replace("model-key", "model-key-2"))
    assert services_open_to(template, "KeyCheckFunction") == {"logs", "secretsmanager"}


def test_a_busy_job_leaves_a_new_account_room_for_an_api_call_and_its_render(template):
    assert not any("ReservedConcurrentExecutions" in template.properties(name) for name in template.ids(FUNCTION))
    caps = {source.queue: source.concurrency for source in template.queue_sources()}
    renders = caps["WorkQueue"]
    assert sum(caps.values()) + renders + 2 <= NEW_ACCOUNT_CONCURRENCY


def test_each_queue_outwaits_its_function_and_lambda_may_poll_it(template):
    sources = template.queue_sources()
    assert {source.queue for source in sources} == set(template.ids(QUEUE)) - {"DropDeadLetterQueue"}
    for source in sources:
        timeout = template.properties(source.function)["Timeout"]
        assert template.properties(source.queue)["VisibilityTimeout"] >= 6 * timeout
        for action in ("sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"):
            assert allows(template, source.function, action, template.arn(source.queue))


def test_tables_and_buckets_outlive_the_stack(template):
    for name in template.ids(TABLE) + template.ids(BUCKET):
        resource = template.document["Resources"][name]
        assert (resource["DeletionPolicy"], resource["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")


def test_buckets_are_private_encrypted_and_tidied(template):
    for bucket in map(template.properties, template.ids(BUCKET)):
        assert list(bucket["PublicAccessBlockConfiguration"].values()) == [True] * 4
        assert bucket.keys() >= {"BucketEncryption", "LifecycleConfiguration"}


def test_each_function_may_write_to_a_log_that_expires(template):
    groups = {template.ref(group): group for group in template.ids("AWS::Logs::LogGroup")}
    for function in template.ids(FUNCTION):
        group = groups[template.properties(function)["LoggingConfig"]["LogGroup"]]
        assert int(template.properties(group)["RetentionInDays"]) == 30
        assert allows(template, function, "logs:PutLogEvents", template.arn(group))


def test_alarms_and_the_dashboard_watch_metrics_that_the_code_writes(template):
    alarms = [template.properties(alarm) for alarm in template.ids("AWS::CloudWatch::Alarm")]
    assert all(alarm["AlarmActions"] == [template.ref("AlarmTopic")] for alarm in alarms)
    widgets = json.loads(template.properties("Dashboard")["DashboardBody"])["widgets"]
    watched = [(alarm["Namespace"], alarm["MetricName"]) for alarm in alarms]
    watched += [metric[:2] for widget in widgets for metric in widget["properties"]["metrics"]]
    ours = [(namespace, name) for namespace, name in watched if not namespace.startswith("AWS/")]
    assert {namespace for namespace, _ in ours} == {template.environment("ApiFunction")["POWERTOOLS_METRICS_NAMESPACE"]}
    written = re.findall(r"\w+", (ROOT / "layers/engine/pagefacts/api/metrics.py").read_text())
    assert [name for _, name in ours if name not in written] == []


def test_sam_local_overrides_only_declared_variables_and_all_that_name_a_resource(template):
    overrides = json.loads((ROOT / "sam-local.json").read_text())
    for function in template.ids(FUNCTION):
        declared = template.environment(function)
        given = overrides["Parameters"] | overrides.get(function, {})
        assert overrides.get(function, {}).keys() <= declared.keys()
        for name in filter(re.compile("_(TABLE|BUCKET|QUEUE|FUNCTION)$").search, declared):
            assert given[name].replace("host.docker.internal", "127.0.0.1") in {"", declared[name]}


def test_the_deployment_guide_names_every_parameter_output_and_alarm(template):
    guide = (ROOT / "docs/deployment.md").read_text()
    names = [*template.parameters, *template.document["Outputs"], *template.ids("AWS::CloudWatch::Alarm")]
    assert [name for name in names if f"`{name}`" not in guide] == []
