import numba
import pytest
from numba.core import caching

from farkle.strategy.compiling import compiled


def doubler():
    def double(number):
        return 2 * number

    return compiled(double)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    return tmp_path


def test_damaged_machine_code_is_compiled_again_and_kept(kept):
    assert doubler()(2) == 4
    files = list(kept.rglob("*.nb?"))
    assert files
    for path in files:
        path.write_bytes(b"damaged")
    assert doubler()(3) == 6
    again = doubler()
    assert again(4) == 8
    assert again.__wrapped__.stats.cache_hits


def test_it_compiles_where_no_folder_can_be_written(kept, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr(caching.tempfile, "TemporaryFile", refuse)
    assert doubler()(2) == 4
    assert not list(kept.rglob("*.nb?"))
