import pytest


@pytest.fixture(scope="session")
def backend():
    from hf_s4.demo.backend import Backend

    return Backend()
