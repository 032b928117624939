from copy import deepcopy

import pytest

pytest.register_assert_rewrite("page_checks")


@pytest.fixture
def model(request):
    """A test's own copy of a model that it names with `indirect=True`."""
    return deepcopy(request.param)
