import json

import pytest
from botocore.exceptions import ClientError

from pagefacts.api.keys import SECRET_SECONDS, KeyCheck, keys_in

OLD, NEW = "old-0123456789abcdef", "new-0123456789abcdef"


class Door:
    def __init__(self, secrets, text):
        self.now = 0
        self.secrets = secrets
        self.secret = secrets.create_secret(Name="keys", SecretString=text)["ARN"]
        self.check = KeyCheck(self.secret, lambda: self.now)

    def opens_to(self, header):
        return self.check.answer({"headers": {"authorization": header}})["isAuthorized"]


@pytest.fixture
def door(aws):
    return lambda text: Door(aws.client("secretsmanager"), text)


@pytest.mark.parametrize(
    "secret",
    [
        f"\ufeff{OLD}\r\n{NEW}\r\n",
        f" {OLD}, {NEW}",
        json.dumps([OLD, NEW]),
        json.dumps({"ci": OLD, "sheet": f"{NEW} "}),
    ],
)
def test_the_ways_to_write_a_secret(secret):
    assert keys_in(secret) == [OLD, NEW]


@pytest.mark.parametrize("secret", [f'{{"ci": "{OLD}"', json.dumps({"keys": [OLD]})])
def test_a_malformed_secret_is_refused_without_being_quoted(secret):
    with pytest.raises(ValueError, match="secret of API keys") as refusal:
        keys_in(secret)
    assert OLD not in str(refusal.value)


def test_only_a_whole_key_after_bearer_is_let_in(door):
    door = door(json.dumps({"a-name-that-is-long-enough": OLD, "sheet": NEW}))
    assert door.opens_to(f"bearer  {OLD}")
    verdict = door.check.answer({"headers": {"authorization": f"Bearer {NEW}"}})
    assert verdict == {"isAuthorized": True, "context": {"key": "2"}}
    keys = ["", OLD[:-1], OLD + "0", OLD.upper(), f"{OLD},{NEW}", "é\ud800", "a-name-that-is-long-enough"]
    assert not any(map(door.opens_to, ["", OLD, f"Basic {OLD}", *(f"Bearer {key}" for key in keys)]))
    assert door.check.answer({}) == {"isAuthorized": False}


def test_a_short_or_empty_entry_is_no_key(door, caplog):
    door = door(json.dumps(["", "hunter2", OLD]))
    assert [door.opens_to(f"Bearer {key}") for key in ("", "hunter2", OLD)] == [False, False, True]
    assert caplog.messages == ["Keys under 16 characters are ignored: 2."]


def test_keys_rotate_while_the_function_stays_warm(door):
    door = door(OLD)
    assert door.opens_to(f"Bearer {OLD}")
    door.secrets.put_secret_value(SecretId=door.secret, SecretString=NEW)
    assert not door.opens_to(f"Bearer {NEW}"), "a wrong key must not cost a call to Secrets Manager"
    door.now += SECRET_SECONDS
    assert (door.opens_to(f"Bearer {OLD}"), door.opens_to(f"Bearer {NEW}")) == (False, True)


def test_no_one_gets_in_once_the_secret_cannot_be_read(door):
    door = door(OLD)
    assert door.opens_to(f"Bearer {OLD}")
    door.secrets.delete_secret(SecretId=door.secret, ForceDeleteWithoutRecovery=True)
    door.now += SECRET_SECONDS
    for _ in range(2):
        with pytest.raises(ClientError):
            door.opens_to(f"Bearer {OLD}")
