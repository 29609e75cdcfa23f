import pytest


@pytest.fixture
def solved(cached_solutions):
    """For a test with a page or a board, whose winning chances would start the solver."""
    cached_solutions("house")
