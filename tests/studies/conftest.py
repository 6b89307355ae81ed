import pytest


@pytest.fixture(autouse=True)
def _short_replays(short_replays):
    pass
