import grimp


def imports_of(package):
    """What each module imports of its own package, under `TYPE_CHECKING` or in a function too."""
    graph = grimp.build_graph(package, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
