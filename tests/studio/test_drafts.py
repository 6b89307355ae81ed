"""What the editor writes into a config's text, and what it leaves alone."""

import json
import random
import re

import pytest

from sim.config import ConfigError, builtin_names, load, load_builtin, rules_dict, to_dict, to_yaml
from sim.config.export import dict_to_write
from sim.config.reading.files import builtin_source
from sim.config.schema.paths import RULE_SECTIONS, SETTINGS, pattern_of
from sim.studio.editor.variant_files import ChangedOnDisk, VariantFiles
from sim.studio.workspace import Workspace
from tests.variants import random_variant


@pytest.fixture
def files(tmp_path):
    return VariantFiles(Workspace(tmp_path))


def edits_of(config):
    """Every rule, as the forms would send it."""

    def leaves(path, value):
        if pattern_of(path) in SETTINGS:
            yield path, value
        else:
            for name, inner in value.items():
                yield from leaves((*path, name), inner)

    data = dict_to_write(config, load_builtin("base"))
    return [edit for section in RULE_SECTIONS for edit in leaves((section,), data[section])]


def saved_with(files, tmp_path, text, config):
    (tmp_path / "mine.yaml").write_text(text, "utf-8")
    draft, stamp = files.open("mine.yaml")
    for path, value in edits_of(config):
        draft = draft.with_value(path, value)
    files.save("mine.yaml", draft.text, stamp)
    return draft.text, load(tmp_path / "mine.yaml")


def comments(text):
    return sorted(re.findall(r"#.*", text))


@pytest.mark.parametrize("name", builtin_names())
def test_a_builtin_keeps_its_rules_and_comments_when_every_field_is_written_again(name, files, tmp_path):
    original = builtin_source(name).path.read_text("utf-8")
    text, config = saved_with(files, tmp_path, original, load_builtin(name))
    assert rules_dict(config) == rules_dict(load_builtin(name))
    assert comments(text) == comments(original)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.slow
def test_a_random_variant_is_built_from_the_forms_and_survives_in_any_spelling(seed, files, tmp_path):
    wanted = random_variant(random.Random(seed))
    text = ["", to_yaml(wanted), json.dumps(to_dict(wanted))][seed % 3]
    assert rules_dict(saved_with(files, tmp_path, text, wanted)[1]) == rules_dict(wanted)


def test_only_what_differs_is_written(files, tmp_path):
    text, _ = saved_with(files, tmp_path, "extends: pearl\n", load("pearl", {"win.captures": 4}))
    assert text == "extends: pearl\n\nwin:\n  captures: 4\n"


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("Win.Captures: 3  # why\n", "win.captures", "4", "Win.Captures: 4  # why\n"),
        ("# top\nwin:  # end\n    captures: 3  # why\n# tail\n", "win.captures", 5, "# top\n# end\n# why\n# tail\n"),
        ("win:\n    min_fish: 2\n# tail\n", "win.captures", 4, "win:\n    min_fish: 2\n    captures: 4\n# tail\n"),
        ("win.captures.first: 3\nwin.captures.second: 2\n", "win.captures", 4, "win:\n  captures: 4\n"),
        ("win.captures: 3\n", "win.captures", {"first": 4, "second": 2}, "win.captures:\n  first: 4\n  second: 2\n"),
        ("sizes.big: {cost: 2}  # slow\n", "sizes.big.worth", 3, "sizes.big: {cost: 2, worth: 3}  # slow\n"),
        ("sizes.big: {cost: 2}  # slow\n", "sizes.big.cost", 1, "# slow\n"),
        ("win:\nturn.pie: yes\n", "win.captures", 4, "win:\n  captures: 4\nturn.pie: yes\n"),
        ("name: 'a # b'  # c\n", "name", "d: #e", 'name: "d: #e"  # c\n'),
        ("description: |\n  a # b\n\nturn.pie: on\n", "description", "c", "description: c\n\nturn.pie: on\n"),
        ("board.layout: |\n  red  # a\n# b\n  red\n", "board.layout", "blue\n", "# a\n# b\nboard.layout: |\n  blue\n"),
        ("token_effects.x:\n- grow  # a\n- spin\n", "token_effects.x", ["win"], "# a\ntoken_effects.x: [win]\n"),
        ("win.captures: &n 3  # a\nturn.steps: *n\n", "win.captures", 4, "# a\nwin.captures: 4\nturn.steps: 3\n"),
        ("---\nturn.pie: on\n...\n", "turn.pie", False, "---\n...\n"),
        ("turn.pie: on\n", "run.bots", "tactician", "turn.pie: on\n\nrun:\n  bots: tactician\n"),
    ],
)
def test_an_edit_touches_its_own_lines_only(before, key, value, after, files):
    assert files.draft("mine.yaml", before).with_value(tuple(key.split(".")), value).text == after


@pytest.mark.parametrize("text", ["- a list\n", "just words\n", "win: [\n"])
def test_text_that_is_no_config_is_a_mistake_and_is_never_edited(text, files):
    draft = files.draft("mine.yaml", text)
    assert draft.problems
    with pytest.raises(ConfigError, match="Mend that first"):
        draft.with_value(("win", "captures"), 4)


def test_what_is_inherited_is_removed_by_null_and_what_is_its_own_by_deletion(files):
    draft = files.draft("mine.yaml", "extends: catch-up\nspaces.reef: {symbol: R}\n")
    (rule,) = draft.config.house_rules
    draft = draft.without(("spaces", "reef")).without(("house_rules", rule))
    assert draft.text == f"extends: catch-up\n\nhouse_rules:\n  {rule}: null\n"
    assert (dict(draft.config.spaces), dict(draft.config.house_rules)) == ({}, {})


@pytest.mark.parametrize(("name", "cause"), [("Spin", "already a token"), ("a.b", "cannot be"), ("<b>", "cannot be")])
def test_a_new_name_is_checked(name, cause, files):
    with pytest.raises(ConfigError, match=cause):
        files.draft("mine.yaml", "").with_new(("token_effects",), name, [])


def test_a_file_that_changed_on_disk_or_would_be_invalid_is_not_written(files, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_bytes(b"win.captures: 3\r\n")
    _, stamp = files.open("mine.yaml")
    with pytest.raises(ConfigError, match="mistakes"):
        files.save("mine.yaml", "win.captures: 0\n", stamp)
    files.save("mine.yaml", "win.captures: 4\n", stamp)
    with pytest.raises(ChangedOnDisk, match="changed by another program"):
        files.save("mine.yaml", "win.captures: 6\n", stamp)
    assert path.read_bytes() == b"win.captures: 4\r\n"


def test_heirs_follow_a_renamed_parent_and_keep_it_from_being_deleted(files, tmp_path):
    (tmp_path / "old.yaml").write_text("win.captures: 3\n")
    (tmp_path / "more").mkdir()
    (tmp_path / "more/heir.yaml").write_text("extends: ../old  # mine\n")
    assert files.rename("old.yaml", "New Näme") == "new-näme.yaml"
    assert (tmp_path / "more/heir.yaml").read_text("utf-8") == 'extends: "../new-näme.yaml"  # mine\n'
    assert load(tmp_path / "more/heir.yaml").win.captures == (3, 3)
    with pytest.raises(ConfigError, match=r"parent of more/heir\.yaml"):
        files.delete("new-näme.yaml")


@pytest.mark.parametrize(
    ("name", "cause"), [("MINE", "already"), ("nul", "Windows"), ("Big Board", "built-in"), ("/..", "letter")]
)
def test_a_new_file_takes_no_name_that_is_spoken_for(name, cause, files, tmp_path):
    (tmp_path / "Mine.yml").write_text("")
    with pytest.raises(ConfigError, match=cause):
        files.create(name, "retail")
    assert [path.name for path in tmp_path.iterdir()] == ["Mine.yml"]


def test_undoing_a_deletion_replaces_no_newer_file(files, tmp_path):
    ticket = files.delete(files.create("mine", "retail"))
    files.create("mine", "whale")
    with pytest.raises(ConfigError, match="Rename that first"):
        files.undelete(ticket)
    assert load(tmp_path / "mine.yaml").builtin == "whale"
