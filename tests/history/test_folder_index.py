"""Listing a folder's configs."""

from sim.config.reading import files
from sim.history.folder_index import FolderIndex


def test_missing_parents_cost_no_search_of_a_large_folder_each(tmp_path, monkeypatch):
    compared = []
    monkeypatch.setattr(files, "nearest", lambda name, known, cutoff=0: compared.extend(known))
    for number in range(200):
        (tmp_path / f"child-{number}.yaml").write_text(f"extends: gone-{number}.yaml")
    own = [variant for variant in FolderIndex(tmp_path).variants if not variant.is_builtin]
    assert sum("there is no file" in variant.mistakes for variant in own) == 200
    assert set(compared) <= set(files.builtin_names())


def test_a_small_folder_still_suggests_the_parent_that_was_meant(tmp_path):
    (tmp_path / "parent.yaml").write_text("extends: retail")
    (tmp_path / "child.yaml").write_text("extends: parnet.yaml")
    assert "Did you mean 'parent.yaml'" in FolderIndex(tmp_path).variants[0].mistakes
