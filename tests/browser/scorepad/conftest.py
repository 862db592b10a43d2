import pytest

from tests.forked import QuickServer


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("home")) as server:
        yield server


@pytest.fixture
def real_server(shared_server):
    """Each test has a table of its own, so one server does for them all."""
    yield shared_server
    assert shared_server.complaints() == ""
