"""`pagefacts suggest`: schemas for pages that have none yet."""

import argparse
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from pagefacts.cli import options
from pagefacts.cli.flags import add_flags, given_options
from pagefacts.cli.rows import Sheet
from pagefacts.cli.terminal import say, to_json
from pagefacts.errors import PagefactsError
from pagefacts.options import SUGGESTING, Options

if TYPE_CHECKING:
    from pagefacts.cli.running import Inputs
    from pagefacts.cli.work import SuggestWork

_MOST_TRIED = 5
_EXAMPLES = """examples:
  pagefacts suggest https://shop.example/lamps
  pagefacts suggest page.html | jq '.suggestions[0].schema' > lamps.json"""


def add_commands(commands: "argparse._SubParsersAction[Any]") -> None:
    parser = commands.add_parser(
        "suggest",
        help="schemas for a page's lists, tables and main record",
        usage="%(prog)s [options] URL|FILE|- ...",
        description="Schemas for a page's lists, tables and main record, likeliest first, with their first records.",
        epilog=_EXAMPLES,
    )
    parser.set_defaults(run=_run)
    options.add_input_options(parser)
    options.add_header_for_option(add_flags(parser, Options, SUGGESTING)["fetching"])


def _run(args: argparse.Namespace) -> int:
    from pagefacts.cli.running import inputs_of, run_inputs

    return run_inputs(args, _work_for(args), inputs_of(args), Sheet())


def first_suggested(args: argparse.Namespace, inputs: "Inputs") -> Any:
    """The likeliest schema of the first page that has one. It is shown, since it may not be the one that was meant."""
    from pagefacts.cli.running import check_settings

    work = _work_for(args)
    check_settings(work, inputs)
    # The run itself warns about headers.
    work.is_quiet = True
    work.prepare(inputs.given)
    failure = None
    for result in islice(_results(work, inputs), _MOST_TRIED):
        if found := result.get("suggestions"):
            say(f"pagefacts: Using --schema '{to_json(found[0]['schema'])}'")
            return found[0]["schema"]
        failure = failure or result.get("error")
    if failure:
        raise PagefactsError(failure["code"], failure["detail"])
    raise PagefactsError("invalid_request", "No list, table or record was found to make a schema of. Give --schema.")


def _results(work: "SuggestWork", inputs: "Inputs") -> Iterator[dict[str, Any]]:
    """One page at a time, so that none is fetched ahead."""
    from pagefacts.crawling.sitemaps import Sitemaps

    for given in inputs.given:
        if (outcome := work(given)).feed:
            pages = work.pages_listed_by(given, outcome.feed, Sitemaps(inputs.narrowing))
            yield from (work(page).result for page in pages)
        else:
            yield outcome.result


def _work_for(args: argparse.Namespace) -> "SuggestWork":
    from pagefacts.cli.work import SuggestWork
    from pagefacts.records.suggesting import SuggestRequest

    body = given_options(args, Options, SUGGESTING)
    SuggestRequest.parse(body | {"html": ""})
    # Suggestions never come from a model, so a model's settings must not get in their way.
    environ = options.environment_for(args) | {"PAGEFACTS_LLM": ""}
    return SuggestWork(body, environ, args.endpoint, args.base_url, named_headers=options.headers_by_site(args))
