import pytest

from tests.sls.workbench.served import served


@pytest.fixture
def call(sls):
    """A workbench in the folder where `sls` runs its commands."""
    with served() as client:
        yield client
