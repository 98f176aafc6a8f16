"""Right values that the fitted model does not give yet. A test here that starts to pass fails the run."""

KNOWN_MISSES = {
    "test_a_bare_date_is_a_start_only_on_the_page_of_an_event": "no lone date is taken",
    "test_a_part_of_one_thing_is_not_just_any_list[schema0]": "the page's own list is taken",
    "test_a_part_of_one_thing_is_not_just_any_list[schema1]": "the page's own list is taken",
}
