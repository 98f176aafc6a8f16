"""Right values that the fitted model does not give yet. A test here that starts to pass fails the run."""

KNOWN_MISSES = {
    "test_a_bare_date_is_a_start_only_on_the_page_of_an_event": "any lone date is taken",
    "test_a_part_of_one_thing_is_not_just_any_list[schema0]": "the page's own list is taken",
    "test_a_part_of_one_thing_is_not_just_any_list[schema1]": "the page's own list is taken",
    "test_a_list_in_a_box_named_like_a_filter_beats_a_few_specials": "the specials are taken",
    "test_whole_prices_that_the_page_shows_are_kept": "a line with the name and the price is taken for the name",
}
