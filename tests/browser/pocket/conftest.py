import pytest


@pytest.fixture
def phone(new_phone):
    with new_phone() as phone:
        yield phone
