"""moto, noting who made each call and which IAM action on which resource AWS would have checked."""

import io
import json
import re
from typing import NamedTuple
from urllib.parse import unquote

from werkzeug.wrappers import Request, Response

from local.aws import ACCOUNT, REGION, MotoServer

_CREDENTIAL = re.compile(r"Credential=(?P<caller>[^/]+)/\d+/[^/]+/(?P<service>[^/]+)/")
_S3_ACTIONS = {"GET": "GetObject", "HEAD": "GetObject", "PUT": "PutObject", "DELETE": "DeleteObject"}
_TRANSACTION_ACTIONS = {"Get": "GetItem", "Put": "PutItem", "Update": "UpdateItem", "Delete": "DeleteItem"}


class Call(NamedTuple):
    caller: str
    """The access key id."""
    action: str
    resource: str


class RecordingServer(MotoServer):
    """`functions` maps a Lambda function's name to what answers its invocations, from bytes to bytes."""

    def __init__(self):
        super().__init__()
        self.calls = []
        self.functions = {}

    def answer(self, environ, start_response):
        request = Request(environ)
        body = request.get_data()
        environ["wsgi.input"] = io.BytesIO(body)
        caller, service = _CREDENTIAL.search(request.headers["Authorization"]).groups()
        self.calls += [Call(caller, f"{service}:{name}", arn) for name, arn in _permissions(service, request, body)]
        if service == "lambda":
            return Response(self.functions[_function_name(request)](body))(environ, start_response)
        response = Response.from_app(super().answer, environ)
        if service == "s3" and response.status_code == 404:
            # S3 says that an object is missing only to a caller who may list its bucket.
            self.calls.append(Call(caller, "s3:ListBucket", f"arn:aws:s3:::{request.path.split('/')[1]}"))
        return response(environ, start_response)


def _permissions(service, request, body):
    def arn(name):
        return f"arn:aws:{service}:{REGION}:{ACCOUNT}:{name}"

    if service == "s3":
        return [_s3_permission(request)]
    if service == "lambda":
        return [("InvokeFunction", arn(f"function:{_function_name(request)}"))]
    operation = request.headers.get("X-Amz-Target", request.path).rpartition(".")[2]
    match service, json.loads(body) if "X-Amz-Target" in request.headers else None:
        case "dynamodb", {"TransactItems": items}:
            steps = [step for item in items for step in item.items()]
            return [(_TRANSACTION_ACTIONS.get(kind, kind), arn(f"table/{step['TableName']}")) for kind, step in steps]
        case "dynamodb", {"TableName": table}:
            return [(operation, arn(f"table/{table}"))]
        case "sqs", {"QueueUrl": url}:
            return [(operation.removesuffix("Batch"), arn(url.rpartition("/")[2]))]
        case "events", {"Entries": entries}:
            return [(operation, arn(f"event-bus/{entry.get('EventBusName', 'default')}")) for entry in entries]
        case "secretsmanager", {"SecretId": secret}:
            return [(operation, secret if secret.startswith("arn:") else arn(f"secret:{secret}-AbCdEf"))]
    # No policy grants this, so a kind of call that is not understood here shows up as refused.
    return [(operation, "unknown")]


def _s3_permission(request):
    bucket, _, key = request.path.lstrip("/").partition("/")
    if key:
        action = _S3_ACTIONS.get(request.method, "PutObject") + ("Version" if "versionId" in request.args else "")
        return action, f"arn:aws:s3:::{bucket}/{key}"
    listing = "ListBucketVersions" if "versions" in request.args else "ListBucket"
    return listing if request.method in {"GET", "HEAD"} else f"{request.method} bucket", f"arn:aws:s3:::{bucket}"


def _function_name(request):
    return unquote(request.path.split("/")[3])
