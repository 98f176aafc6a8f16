"""Each declared option reaches every way in."""

import pytest

from pagefacts import PagefactsError, extract_with_schema
from pagefacts.batch.options import request_of
from pagefacts.library.arguments import FetchingMany
from pagefacts.options import Narrowing, Options, declared
from tests.support.cli import EXTRACT, run
from tests.support.shop import SCHEMA, page

OPTIONS = declared(Options) | declared(Narrowing)


def test_the_library_types_every_option_but_those_that_are_asked_of_the_result():
    own = {"base_url", "fetch_page", "site_headers"}
    asked_of_the_result = {"selectors", "provenance"}
    assert FetchingMany.__annotations__.keys() - own == OPTIONS.keys() - asked_of_the_result


def test_the_command_shows_every_flag():
    usage = run("extract", "--help").out.split()
    assert [option.flag for option in OPTIONS.values() if option.flag and option.flag not in usage] == []


def test_a_mistake_is_named_as_its_caller_spelled_it():
    with pytest.raises(PagefactsError, match="`min_confidence` must be a number from 0 to 1"):
        extract_with_schema(page(), SCHEMA, min_confidence=7)
    with pytest.raises(PagefactsError, match="`minConfidence` must be a number from 0 to 1"):
        request_of({"schema": SCHEMA, "html": "", "minConfidence": 7})
    ran = run(*EXTRACT, "--min-confidence", "high", "-")
    assert (ran.status, "`--min-confidence` must be a number from 0 to 1" in ran.err) == (2, True)


def test_the_library_names_an_option_that_it_does_not_know():
    with pytest.raises(PagefactsError, match="did you mean `day_first`"):
        extract_with_schema(page(), SCHEMA, dayFirst=True)
