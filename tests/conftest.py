import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def close_labs():
    from nnlib.labs import session

    yield
    for lab in session.open_labs():
        lab.close()


@pytest.fixture(autouse=True)
def forget_results():
    from nnlib.exercises import catalogue

    catalogue._states.clear()
