import pytest
from starlette.testclient import TestClient

from farkle.app.coaching.advisor import Advisor
from farkle.app.tables.codes import digest
from farkle.server.app import create_app
from farkle.server.hall import Hall
from farkle.server.network import Reach
from farkle.server.services import Services
from farkle.store.database import Database
from farkle.store.home import solutions_folder
from farkle.store.owner_keys import add_owner_key
from tests.serving import Server, bearer

OWNER_KEY = "the-owner-key"


@pytest.fixture
def services():
    with Database() as database:
        with database.writing() as sql:
            add_owner_key(sql, digest(OWNER_KEY))
        advisor = Advisor(solutions_folder())
        yield Services(database, advisor, Hall(database, advisor), Reach("127.0.0.1", 8155))
        advisor.close()


@pytest.fixture
def client(services):
    """The application in this process, as a guest meets it."""
    with TestClient(create_app(services), base_url="http://farkle.test") as client:
        yield client


@pytest.fixture
def owner():
    """The headers of whoever runs the server."""
    return bearer(OWNER_KEY)


@pytest.fixture
def server(home):
    """The real process, for streams and restarts."""
    with Server(home) as server:
        yield server
        assert server.complaints() == ""
