"""What the editor writes into a config's text, and what it leaves alone."""

import json
import random
import re

import pytest

from sim.config import ConfigError, builtin_names, load, load_builtin, rules_dict, to_dict, to_yaml
from sim.config.assembly import lookup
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
    return [edit for section in RULE_SECTIONS for edit in leaves((section,), data.get(section, {}))]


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
        ("win:  # end\n    captures: 3  # why\n", "win.captures", 5, "win:  # end\n    captures: 5  # why\n"),
        ("# why\nwin.captures: 3\n", "win.captures", 5, "# why\nwin.captures: 5\n"),
        ("# why\nwin.captures: 3\n", "name", "a", "name: a\n# why\nwin.captures: 3\n"),
        ("win.captures: 3\nturn.steps: \n# and ", "win.captures", 4, "win.captures: 4\nturn.steps: \n# and "),
        ("win.captures:\n  first: 3 # a\n", "win.captures", 4, "win.captures:\n  first: 4 # a\n  second: 4\n"),
        ("win: {\n captures: 3, # a\n}\n", "win.captures", 4, "win: {\n captures: 4, # a\n}\n"),
        ("description: a\n", "description", "🫨 👩\u200d🔬", 'description: "🫨 👩\u200d🔬"\n'),
        ("win:\n    min_fish: 2\n# tail\n", "win.captures", 4, "win:\n    min_fish: 2\n    captures: 4\n# tail\n"),
        ("win.captures.first: 3\nwin.captures.second: 2\n", "win.captures", 4, "win:\n  captures: 4\n"),
        ("win.captures: 3\n", "win.captures", {"first": 4, "second": 2}, "win.captures:\n  first: 4\n  second: 2\n"),
        ("sizes.big: {cost: 2}  # slow\n", "sizes.big.worth", 3, "sizes.big: {cost: 2, worth: 3}  # slow\n"),
        ("sizes.big: {cost: 2}  # slow\n", "sizes.big.cost", 1, "sizes.big: {cost: 1}  # slow\n"),
        ("win:\nturn.pie: yes\n", "win.captures", 4, "win:\n  captures: 4\nturn.pie: yes\n"),
        ("name: 'a # b'  # c\n", "name", "d: #e", 'name: "d: #e"  # c\n'),
        ("description: |\n  a # b\n\nturn.pie: on\n", "description", "c", "description: c\n\nturn.pie: on\n"),
        (
            "board.layout: |\n  red  # a\n  red # b\n",
            "board.layout",
            "blue\n",
            "board.layout: |\n  blue  # a\n  # red # b\n",
        ),
        ("token_effects.x:\n- grow  # a\n", "token_effects.x", ["win"], "token_effects.x:\n# - grow  # a\n- win\n"),
        ("token_effects.x:\n- grow # a\n", "token_effects.x", ["win", "grow"], "token_effects.x:\n- win\n- grow # a\n"),
        ("win.captures: &n 3  # a\nturn.steps: *n\n", "win.captures", 4, "win.captures: 4  # a\nturn.steps: 3\n"),
        (
            "sizes:\n  big: {<<: &s {cost: 2}}\n  small: {<<: *s, cost: 3}\n",
            "sizes.big.cost",
            1,
            "sizes:\n  small: {<<: {cost: 2}, cost: 3}\n",
        ),
        ("name: &n a\ndescription: *n\n", "description", "b", "name: a\ndescription: b\n"),
        ("---\nturn.pie: on\n...\n", "turn.pie", False, "---\n...\n"),
        ("turn.pie: on\n", "run.bots", "tactician", "turn.pie: on\n\nrun:\n  bots: tactician\n"),
    ],
)
def test_an_edit_touches_its_own_lines_only(before, key, value, after, files):
    assert files.draft("mine.yaml", before).with_value(tuple(key.split(".")), value).text == after


def edited(files, text, *edits):
    draft = files.draft("mine.yaml", text)
    for key, value in edits:
        path = tuple(key.split("."))
        draft = draft.with_inherited(path) if value == "reset" else draft.with_value(path, value)
    return draft


def test_a_comment_stays_with_its_key_past_the_parents_value_and_after_a_reset(files):
    text = "win:\n  captures: 4  # tested in May\n  min_fish: 3\n"
    assert edited(files, text, ("win.captures", 5), ("win.captures", 6)).text == text.replace("4", "6")
    assert edited(files, text, ("win.captures", "reset")).text == text.replace("captures", "# captures")


def test_the_rows_of_a_tile_keep_their_comments(files):
    text = "board.tiles.red: |  # mine\n  . P .   # north\n  # the middle\n  . B W\n  . ? .   # south\n"
    assert edited(files, text, ("board.tiles.red", ". P .\n. B W\nW ? .\n")).text == text.replace(". ? .", "W ? .")


SHARING = """\
win.captures: &three 3  # captures
turn.steps: *three
win.min_fish: *three  # min_fish
sizes:
  medium: &slow
    cost: 2  # cost
    worth: 2
  big:
    <<: *slow
    worth: 3  # worth
  small: *slow
spaces:
  kelp: &safe {symbol: K, shelter: true, effects: &gift [grow]}  # kelp
  cave: {<<: *safe, symbol: C}
token_effects:
  gift: *gift  # gift
board.tiles:
  red: &face |
    . P .  # .
    . B W
    . ? .
  blue: *face  # blue
"""
CHOICES = {
    **{key: [2, 3] for key in ("win.captures", "turn.steps", "win.min_fish")},
    **{f"sizes.{size}.{key}": [1, 2] for size in ("small", "medium", "big") for key in ("cost", "worth")},
    **{f"spaces.{space}.shelter": [True, False] for space in ("kelp", "cave")},
    **{key: [["score"], ["grow", "score"]] for key in ("spaces.kelp.effects", "spaces.cave.effects")},
    **{f"board.tiles.{tile}": [". P .\n. B .\n. ? .\n"] for tile in ("red", "blue")},
}


@pytest.mark.parametrize(
    ("key", "value", "old", "new"),
    [
        ("turn.pie", True, "# blue\n", "# blue\n\nturn:\n  pie: true\n"),
        ("turn.steps", 4, "steps: *three", "steps: 4"),
        ("sizes.big.cost", 3, "# worth\n", "# worth\n    cost: 3\n"),
        ("sizes.small.worth", 4, "small: *slow", "small: {<<: *slow, worth: 4}"),
        ("spaces.kelp.symbol", "L", "symbol: K", "symbol: L"),
    ],
)
def test_anchors_and_aliases_stay(key, value, old, new, files):
    assert edited(files, SHARING, (key, value)).text == SHARING.replace(old, new)


@pytest.mark.parametrize("seed", range(6))
def test_among_anchors_an_edit_changes_its_own_key_only_and_moves_no_comment(seed, files):
    dice, draft, base = random.Random(seed), files.draft("mine.yaml", SHARING), load_builtin("base")
    for key in dice.sample(list(CHOICES), 8):
        value = dice.choice([*CHOICES[key], "reset"])
        inherited = {"shelter": False, "effects": []}.get(key.split(".")[-1], lookup(base, tuple(key.split("."))))
        wanted = load(draft.config, {key: inherited if value == "reset" else value})
        draft = edited(files, draft.text, (key, value))
        assert rules_dict(draft.config) == rules_dict(wanted), (key, value)
    notes = re.findall(r"^(.*)  # (\S+)$", draft.text, re.MULTILINE)
    assert {note for code, note in notes if note in code} == set(re.findall(r"# (\S+)", SHARING))


def test_a_space_stays_painted_when_its_symbol_changes(files, tmp_path):
    (tmp_path / "reef.yaml").write_text("spaces: {kelp.symbol: K, cave.symbol: C}\nboard.tiles.red: kP./CBW/.?K\n")
    draft = edited(files, "extends: reef\n", ("spaces.kelp.symbol", "x"))
    assert draft.config.board.tiles["red"] == ("XP.", "CBW", ".?X")
    assert edited(files, draft.text, ("spaces.kelp.symbol", "reset")).text == "extends: reef\n"
    for symbol, cause in [("C", "both have"), ("W", "taken"), ("XY", "one letter"), ("", "")]:
        with pytest.raises(ConfigError, match=f"{cause}.* It stays X"):
            draft.with_value(("spaces", "kelp", "symbol"), symbol)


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
