"""Starts moto, the template's resources, the batch functions and the API, until Ctrl-C.

Arguments such as GroupsPerSite=1 set the template's parameters, and PAGEFACTS_* variables reach every function.
"""

import logging
import os
import runpy
import signal
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from local.aws import MotoServer, account_environment
from local.function import Function, enter_environment
from local.keys import KeyGate
from local.pump import Pump
from local.resources import create_resources
from local.template import Template
from pagefacts.api.server import Handler, LocalGateway


def main(arguments: list[str]) -> None:
    logging.basicConfig(format="%(message)s")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    parameters = {name: value for name, _, value in (argument.partition("=") for argument in arguments)}
    with suppress(KeyboardInterrupt), ExitStack() as running:
        aws = running.enter_context(MotoServer(int(os.environ.get("AWS_PORT") or 5000)))
        template = Template.load(aws.url, parameters=parameters)
        overrides = _overrides()
        api = Function.of(template, "ApiFunction", overrides)
        enter_environment(api)
        create_resources(template)
        # The API runs in this process, since its server takes each request on a thread of its own.
        module, _, attribute = api.handler.rpartition(".")
        handler = runpy.run_path(str(Path(api.folder, f"{module}.py")))[attribute]
        gateway = running.enter_context(LocalGateway(handler, int(os.environ.get("API_PORT") or 8000)))
        for source in template.queue_sources():
            running.enter_context(Pump(template, source, overrides))
        keys = _serve_by_key(template, handler, running) if template.parameters["ApiKeySecret"] else ""
        print(_banner(template, gateway.url) + keys, flush=True)
        gateway.serve_forever()


def _serve_by_key(template: Template, handler: Handler, running: ExitStack) -> str:
    """Returns what to tell the user."""
    gate = running.enter_context(closing(KeyGate(template, handler)))
    gateway = running.enter_context(LocalGateway(gate, int(os.environ.get("KEY_API_PORT") or 8001)))
    threading.Thread(target=gateway.serve_forever, daemon=True).start()
    running.callback(gateway.shutdown)
    return (
        f"\nKeyApiUrl is {gateway.url} and the secret `{gate.secret}` holds a key made for this run:\n\n"
        f"    export PAGEFACTS_API_KEY={gate.key}\n"
    )


def _overrides() -> dict[str, str]:
    """The shell's settings, but for the names of resources, which may be those of a deployed stack."""
    wiring = ("_BUCKET", "_TABLE", "_QUEUE", "_FUNCTION")
    return {
        name: value for name, value in os.environ.items() if name.startswith("PAGEFACTS_") and not name.endswith(wiring)
    }


def _banner(template: Template, api_url: str) -> str:
    account = account_environment(template.endpoint)
    variables = {
        **{name: account[name] for name in account if not name.endswith("_FILE")},
        "PAGEFACTS_DROP_BUCKET": template.name("DropBucket"),
        "PAGEFACTS_JOBS_TABLE": template.name("JobsTable"),
    }
    exports = "".join(f"    export {name}={value}\n" for name, value in variables.items())
    return (
        f"API      {api_url}\n"
        f"AWS      {template.endpoint} (moto; nothing is kept after Ctrl-C)\n"
        f"Buckets  {template.name('DropBucket')}, {template.name('ResultsBucket')}\n\n"
        f"For `pagefacts batch` or `aws` in another shell:\n\n{exports}"
    )


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (OSError, ValueError) as error:
        sys.exit(f"The local stack could not start: {error}. AWS_PORT, API_PORT and KEY_API_PORT choose its ports.")
