"""Right values that the fitted model does not give yet. A test here that starts to pass fails the run."""

KNOWN_MISSES = {
    "test_a_plan_holds_on_the_next_article": "the author's selector does not carry over",
    "test_a_featured_first_record_joins_its_list": "a record in other markup is left out",
    "test_records_that_span_siblings_under_dated_headings": "the heading's date is missed",
    "test_a_thread_with_quotes_guests_and_other_dates": "a post's number is taken for its likes",
    "test_a_spanish_event_asked_for_in_spanish_and_english": "the organizer is missed",
    "test_a_bare_date_is_a_start_only_on_the_page_of_an_event": "any lone date is taken",
    "test_a_field_that_the_page_lacks_takes_no_other_value": "the product's rating is given to its seller",
    "test_a_rating_over_five_counts_where_its_scale_is_shown": "the rating is missed",
    "test_columns_are_told_apart_by_what_their_keys_mean": "the category's address is given to the item",
    "test_the_rest_of_a_product": "a cart button does not answer `sold_out`",
    "test_other_codes_are_no_sku[Promo code: 55120]": "any lone code is taken",
    "test_other_codes_are_no_sku[55120]": "any lone code is taken",
    "test_a_code_with_no_label_is_the_sku_after_a_hash_or_where_the_address_has_it": "the code is missed",
    "test_the_code_in_a_products_address_is_its_sku_until_the_page_labels_one": "an article's id is taken",
    "test_a_schema_in_one_language_on_a_page_in_another[labels2-names2]": "the country is missed",
    "test_offers_as_objects_and_stock_across_them": "the first offer speaks for all",
    "test_a_part_of_one_thing_is_not_just_any_list[schema0]": "the page's own list is taken",
    "test_a_part_of_one_thing_is_not_just_any_list[schema1]": "the page's own list is taken",
    "test_a_field_that_was_once_rightly_empty_is_still_found_when_it_moves": "a SKU far below the headline is missed",
    "test_required_fields_that_the_site_lacks_do_not_relearn_every_page[lacking1]": "a title's number is taken",
}
