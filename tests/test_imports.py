"""`make lint` keeps the packages in their layers; this looks inside them."""

import graphlib

import grimp


def test_no_modules_import_each_other_in_a_ring():
    """Imports inside functions count too. `prepare` raises an error that lists the ring."""
    graph = grimp.build_graph("sim", cache_dir=None)
    assert graph.direct_import_exists(importer="sim.config.export", imported="sim.config.model")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    graphlib.TopologicalSorter(imports).prepare()
