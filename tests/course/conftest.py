import pytest

from callasr.course import Course


@pytest.fixture
def load(tmp_path):
    def load(content, **options):
        (path := tmp_path / "course").write_bytes(content.encode() if isinstance(content, str) else content)
        return Course.load(path, **options)

    return load
