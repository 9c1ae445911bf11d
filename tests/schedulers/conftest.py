"""A folder in which the commands of docs/clusters.md can be run as they stand."""

import pytest

from schedulers.manual import Desk


@pytest.fixture
def desk(tmp_path, stack):
    return Desk(tmp_path, stack)
