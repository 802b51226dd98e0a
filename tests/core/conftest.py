import sys

import pytest

from civseat_commands.cli import main
from toy.shed import Shed
from toy.specs import SHED, assemble


@pytest.fixture(scope="session")
def shed_generated(tmp_path_factory):
    spec, out = assemble(SHED, tmp_path_factory.mktemp("spec")), tmp_path_factory.mktemp("out")
    assert main(["generate", "--spec", str(spec), "--out", str(out)]) == 0
    sys.path.insert(0, str(out))
    yield
    sys.path.remove(str(out))


@pytest.fixture
def shed(shed_generated):
    return Shed()
