"""`modules` lays each named config's own changes over a game."""

import json
from pathlib import Path

import pytest

from sim.config import (
    ConfigError,
    builtin_names,
    change,
    from_dict,
    load,
    notes,
    parse_vary,
    rules_dict,
    to_dict,
    to_yaml,
)
from sim.config.chain import module_named
from sim.config.loading import with_modules
from sim.config.modules import Module

REEF = "spaces.reef: {symbol: R, shelter: true}\nboard.tiles.red: 'RP./WBW/.?.'\n"
KELP = "spaces.kelp: {symbol: K, open_to: [small]}\nboard.tiles.red: '.P./WBW/.?K'\n"
WIND = "house_rules.wind: {when: turn_start, if: {behind_by: 2, from_turn: 3}, do: [extra_step]}\n"


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(**texts):
    """Each extends retail, unless it says otherwise. A double underscore parts folders."""
    for name, text in texts.items():
        path = Path(name.replace("__", "/") + ".yaml")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text if "extends" in text else f"extends: retail\n{text}", "utf-8")


def problems(name, **options):
    with pytest.raises(ConfigError) as caught:
        load(name, **options)
    return caught.value.problems


def test_a_module_brings_only_what_it_changes_in_its_parent():
    write(
        slow="turn.steps: 1\n",
        spins="extends: slow\nname: Spins\ndescription: More.\ntokens: {spin: 5, fisherman: 2}\n",
        host="tokens.fisherman: 4\n",
        game="extends: host\nmodules: [spins, short-race]\n",
    )
    game = load("game")
    assert rules_dict(game) == rules_dict(load("retail", {"tokens": {"spin": 5, "fisherman": 4}, "win.captures": 3}))
    assert (game.name, game.description) == ("game", "")
    assert [note for note in notes(game) if "spins.yaml, line 4: tokens.fisherman stays 4" in note]


@pytest.mark.parametrize("name", builtin_names()[2:])
def test_a_built_in_over_its_parent_is_itself_and_survives_json(name):
    module = Module.from_plain(json.loads(json.dumps(module_named(name).plain())))
    for config in (load("retail", {"modules": [name]}), with_modules(load("retail"), [module])):
        assert to_dict(config) | {"name": name, "description": ""} == to_dict(load(name)) | {"description": ""}


def test_paths_start_from_the_file_that_names_them_and_modules_nest():
    write(
        box__inner="win.captures: 3\n", box__outer="modules: [inner.yaml]\ntokens.spin: 0\n", inner="win.captures: 9\n"
    )
    write(games__game="modules: ['../box/outer']\n", child="extends: games/game.yaml\n")
    assert (load("child").win.captures, load("child").tokens["spin"]) == ((3, 3), 0)


def test_a_conflict_names_both_places_until_the_config_settles_it():
    write(a="win.captures: 3\n", b="\nwin.captures: 4\n", c="win.captures: 3\n", game="modules: [a, b]\n")
    (problem,) = problems("game")
    assert (problem.key, str(problem.where)) == ("win.captures", "b.yaml, line 3")
    assert "a.yaml, line 2 gives 3, and b.yaml, line 3 gives 4" in problem.cause
    write(game="modules: [a, b]\nwin.captures.first: 6\n")
    assert [each.key for each in problems("game")] == ["win.captures.second"]
    write(game="modules: [a, b]\nwin.captures: 5\n", agreeing="modules: [a, c, a]\n")
    assert (load("game").win.captures, load("agreeing").win.captures) == ((5, 5), (3, 3))


def test_faces_are_merged_space_by_space():
    write(reef=REEF, kelp=KELP, game="modules: [reef, kelp]\nboard.tiles.red: '.P./.BW/.?.'\n")
    assert load("game").board.tiles["red"] == ("RP.", ".BW", ".?K")
    write(host="board.tiles.red: '.../.../...'\n")
    assert load("host", sets=["modules=reef,kelp"]).board.tiles["red"] == ("R..", "...", "..K")


def test_two_symbols_on_one_space_are_a_conflict_which_a_face_settles():
    write(reef=REEF, kelp=KELP.replace(".P./", "KP./"), game="modules: [reef, kelp]\n")
    (problem,) = problems("game")
    assert problem.key == "board.tiles.red"
    assert "space 1 of row 1: reef.yaml, line 3 has R, and kelp.yaml, line 3 has K" in problem.cause
    write(game="modules: [reef, kelp]\nboard.tiles.red: '.P./WBW/.?.'\n")
    assert load("game").board.tiles["red"] == (".P.", "WBW", ".?K")


def test_removing_is_a_change_too():
    write(
        windy=WIND, calm="extends: windy\nhouse_rules.wind: null\n", early="extends: windy\nhouse_rules.wind.if: {}\n"
    )
    write(later="extends: windy\nhouse_rules.wind.if.from_turn: 9\n")
    for name, expected in (
        ("calm", {}),
        ("early", {"wind": {}}),
        ("later", {"wind": {"behind_by": 2, "from_turn": 9}}),
    ):
        for module in (module_named(name), Module.from_plain(module_named(name).plain())):
            rules = with_modules(load("windy"), [module]).house_rules
            assert {key: dict(rule.conditions) for key, rule in rules.items()} == expected
    (problem,) = problems("windy", sets=["modules=[later, calm]"])
    assert problem.key == "house_rules.wind"
    assert "calm.yaml, line 2 removes it, and later.yaml, line 2 changes it" in problem.cause


def test_a_module_need_not_be_a_game_by_itself():
    write(more="tokens.shark: 3\n")
    assert load("shark", sets=["modules=more"]).tokens["shark"] == 3
    assert [(str(each.where), each.key) for each in problems("retail", sets=["modules=more"])] == [
        ("more.yaml, line 2", "tokens.shark")
    ]


@pytest.mark.parametrize(
    ("files", "where", "told"),
    [
        ({"game": "modules: [shork]\ntokens.shark: 1\n"}, "game.yaml, line 2", "Did you mean 'shark'?"),
        ({"game": "modules: [game]\n"}, "game.yaml, line 2", "cycle: game.yaml -> game.yaml"),
        ({"game": "modules: [a]\n", "a": "extends: game\n"}, "a.yaml, line 1", "game.yaml -> a.yaml -> game.yaml"),
        ({"game": "modules: [a]\n", "a": "modules: [game]\n"}, "a.yaml, line 2", "game.yaml -> a.yaml -> game.yaml"),
        ({"game": "modules: [a]\n", "a": "win.captures: many\n"}, "a.yaml, line 2", "many"),
        ({"game": "modules: {a: b}\n"}, "game.yaml, line 2", "a list belongs here"),
        ({"game": "modules: [base]\n"}, "game.yaml, line 2", "no parent"),
    ],
)
def test_bad_input_gets_its_line_cause_and_mend(files, where, told):
    write(**files)
    (problem,) = problems("game")
    assert (str(problem.where), told in str(problem), bool(problem.mend)) == (where, True, True)


def test_a_file_that_is_reached_in_many_ways_is_read_once_and_depth_is_limited():
    write(**{f"m{n}": f"modules: [m{n + 1}, ./m{n + 1}.yaml, m{n + 1}]\n" for n in range(25)}, m25="win.captures: 3\n")
    assert load("m10").win.captures == (3, 3)
    assert "past the limit of 20 levels" in problems("m0")[0].cause


def test_what_is_written_down_does_not_need_the_modules():
    write(reef=REEF, game="modules: [reef, shark]\n")
    game = load("game")
    Path("reef.yaml").unlink()
    Path("elsewhere").mkdir()
    Path("elsewhere/copy.yaml").write_text(to_yaml(game), "utf-8")
    assert load("elsewhere/copy.yaml") == from_dict(to_dict(game)) == change(game, {}) == game
    with pytest.raises(ConfigError, match="modules"):
        from_dict(to_dict(game) | {"modules": ["shark"]})


def test_vary_takes_one_module_several_or_none():
    write(reef=REEF)
    ((key, values),) = parse_vary(["modules=none,reef.yaml,[reef.yaml,whale]"], load("retail"))
    assert (key, values) == ("modules", (None, "reef.yaml", "[reef.yaml, whale]"))
    with pytest.raises(ConfigError, match=r"--vary modules=reef,nope: there is no file 'nope'"):
        parse_vary(["modules=reef,nope"], load("retail"))


def test_a_module_that_changes_nothing_in_its_parent_is_noted():
    Path("copy.yaml").write_text("extends: nets\n", "utf-8")
    (note,) = notes(load("retail", {"modules": ["copy.yaml"]}))
    assert note.startswith("copy brings nothing as a module")
