from benchmarks.batch_chaos import Chaos, run


def test_a_job_is_exact_through_kills_repeats_throttling_and_failing_pages():
    # A page that always answers 500 takes fifteen seconds of retries, which only the full benchmark spends.
    report = run(urls=100, sites=3, chaos=Chaos(seed=57, failing_statuses=(404,)), seconds=300, workers=2)

    assert report["problems"] == []
    assert (report["lines"], report["failed"]) == (100, 5)
    assert report["workers killed"] and report["chunk deliveries doubled"] and report["DynamoDB calls throttled"]


def test_so_is_one_whose_list_fans_out_to_detail_pages():
    chaos = Chaos(seed=3, killed=0.3, doubled=0.4, failing_statuses=(404,))
    report = run(urls=100, sites=3, chaos=chaos, seconds=300, workers=2, follow=True)

    assert report["problems"] == []
    assert (report["lines"], report["details"]["failed"]) == (2, 5)
    assert report["workers killed"] and report["chunk deliveries doubled"] and report["DynamoDB calls throttled"]
