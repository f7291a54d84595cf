import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder that holds spokencall/ and speechocean762/."""
    if not os.environ.get("CALLASR_DATA"):
        pytest.skip("set CALLASR_DATA to run the tests on real data")
    return Path(os.environ["CALLASR_DATA"]).resolve()
