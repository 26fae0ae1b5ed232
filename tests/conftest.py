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
    """Results, and exercises that a test or a page of the docs declares, last for that test."""
    from nnlib.exercises import catalogue

    catalogue.numbers()  # the course's own are declared only once, so before the copy
    makers = dict(catalogue._makers)
    yield
    catalogue._states.clear()
    catalogue._makers.clear()
    catalogue._makers.update(makers)
