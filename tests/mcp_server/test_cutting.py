from pagefacts.mcp.cutting import as_text, cut_to

POSTS = [{"text": f"Post {number} " * 10} for number in range(40)]


def test_what_is_said_of_a_record_goes_with_it():
    facts = {f"{number}.text": {"value": post["text"]} for number, post in enumerate(POSTS)}
    issues = [{"path": "", "message": "Of the page."}, {"path": "39.text", "message": "Of the last."}]
    answer = cut_to(2000, {"data": POSTS, "facts": facts, "issues": issues, "nextPage": "https://forum.example/2"})
    [cut] = answer["truncated"]
    assert (answer["data"], answer["issues"]) == (POSTS[: cut["kept"]], issues[:1])
    assert list(answer["facts"]) == list(facts)[: cut["kept"]]
    assert "`nextPage` starts after" in cut["message"]


def test_one_record_loses_the_end_of_its_longest_array():
    answer = cut_to(2000, {"data": {"tags": ["a", "b"], "thread": {"posts": POSTS}}, "issues": []})
    [cut] = answer["truncated"]
    assert answer["data"] == {"tags": ["a", "b"], "thread": {"posts": POSTS[: cut["kept"]]}}
    assert (cut["path"], cut["kept"] > 10, len(as_text(answer)) <= 2000) == ("data.thread.posts", True, True)


def test_a_record_is_never_split():
    article = {"data": {"body": "word " * 1000, "tags": ["a", "b"]}, "issues": []}
    assert cut_to(100, article) == article
    assert cut_to(10, {"data": POSTS, "issues": []})["data"] == POSTS[:1]


def test_facts_and_suggestions_are_cut_too():
    facts = {f"posts.{number}": post for number, post in enumerate(POSTS)}
    for name, whole in (("facts", facts), ("suggestions", POSTS)):
        answer = cut_to(1000, {name: whole})
        assert list(answer[name]) == list(whole)[: answer["truncated"][0]["kept"]]
        assert 800 < len(as_text(answer)) <= 1000
