import pytest

from tests.support.catalogue import Catalogue


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setenv("PAGEFACTS_ALLOW_HOSTS", "127.0.0.1")
    with Catalogue() as shop:
        yield shop
