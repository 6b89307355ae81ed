import pytest

from sim.config import ConfigError, load


@pytest.fixture
def read(tmp_path):
    """Save text or bytes as a file, and load it."""

    def read(content, name="mine.yaml", **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(path, **options)

    return read


@pytest.fixture
def refusal(read):
    """The error that a file gives."""

    def refusal(content, **options):
        with pytest.raises(ConfigError) as caught:
            read(content, **options)
        return caught.value

    return refusal
