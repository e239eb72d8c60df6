from graphlib import TopologicalSorter

import pytest

from tests.support.imports import imports_of


@pytest.mark.parametrize("package", ["antehall_engine", "antehall_server", "antehall_client"])
def test_no_modules_import_each_other_in_a_circle(package):
    imports = imports_of(package)
    assert any(imports.values())
    TopologicalSorter(imports).prepare()  # A circle raises CycleError, which names its modules.
