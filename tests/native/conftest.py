import pytest

from lafortuna import native


@pytest.fixture(scope="module", params=native.paths())
def path(request):
    """Runs a test on each path that this CPU has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LAFORTUNA_SIMD", request.param)
        yield request.param
