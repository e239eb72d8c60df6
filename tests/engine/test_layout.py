from tests.support.imports import imports_of

IMPORTS = imports_of("antehall_engine")


def test_content_uses_the_engine_only_through_modding():
    content = {module for module in IMPORTS if module.startswith("antehall_engine.content")}
    assert set().union(*map(IMPORTS.get, content)) - content == {"antehall_engine.modding"}
