import json
import pickle
import random
import re

import pytest
import yaml

from sim.config import (
    BUILTIN_BOTS,
    builtin_names,
    change,
    differences,
    from_dict,
    load,
    notes,
    rules_dict,
    settings,
    starter,
    to_dict,
    to_yaml,
    value_of,
)
from tests.variants import invented_variant, plain_variant

OWN_BOTS = {
    "bots": {f"My-{kind}": {"kind": kind, "mistakes": 1e-05} for kind in BUILTIN_BOTS},
    "bots.d'água.weights.big": 1.125,
    "run": {"games": 7, "bots": ["my-child", "d'água"]},
}
CONFIGS = [
    *map(load, builtin_names()),
    *(variant(random.Random(seed)) for variant in (plain_variant, invented_variant) for seed in range(15)),
    load("pearl", {"house_rules.treasure": None, "board.turns.red": None}),
    load("pearl", {"house_rules.treasure.if.every": None, "spaces.pearl.uses": "once"}),
    load("catch-up", {"house_rules.second_wind.if": {}}),
    load("whale", {"fish": {"supply.huge": 0, "start_as": []}, "sizes.huge.cost": 1}),
    load("hiding-places", {"spaces.seaweed": None, "spaces.Kelp": {"symbol": "h"}}),
    load("retail", OWN_BOTS),
]
HOSTILE = ["no", "a: b #c", "'", '"\\', " edge ", "[x]", "- *&!", "\u201cq\u201d", "🐟", "../..", "a:\u00a0b", "{0}"]


@pytest.mark.parametrize("config", CONFIGS)
def test_every_form_gives_the_config_back(read, config):
    data = to_dict(config)
    assert from_dict(json.loads(json.dumps(data))) == config
    assert read(json.dumps(data)) == config
    assert read(yaml.safe_dump(data, width=1000)) == config
    assert read(to_yaml(config, name=config.name, description=config.description)) == config
    assert change(config, {}) == config
    copy = pickle.loads(pickle.dumps(config))
    assert (copy, hash(copy)) == (config, hash(config))


@pytest.mark.parametrize("config", CONFIGS)
def test_flat_settings_rebuild_the_rules(config):
    base, flat = load("base"), settings(config)
    assert all(value_of(config, key) == value for key, value in flat.items())
    assert rules_dict(change(base, flat)) == rules_dict(config)
    sets = [f"{key}={new}" for key, (_, new) in differences(config, base).items()]
    assert rules_dict(load("base", sets=sets)) == rules_dict(config)


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_names_survive(read, name):
    config = read(to_yaml(load("shark"), name=name, description=f"{name}\n\t# {name}"))
    assert (config.name, config.description) == (name, f"{name}\n\t# {name}")
    assert read(json.dumps(to_dict(config))) == read(json.dumps(to_dict(config), ensure_ascii=False)) == config
    assert read(starter(name)).name == name


def test_to_yaml_holds_only_what_differs():
    config = load("retail", {"win.captures.second": 4, "run.seed": 2})
    assert yaml.safe_load(to_yaml(config, name="a", description="")) == {
        "name": "a",
        "extends": "retail",
        "win": {"captures": {"first": 5, "second": 4}},
        "run": {"seed": 2},
    }


def test_a_starter_changes_nothing_until_its_examples_are_used(read):
    text = starter("mine", "retail")
    assert differences(read(text), load("retail")) == {}
    config = read(re.sub(r"(?m)^# (?=\w+\.[\w.]+:|  )", "", text))
    assert (config.tokens["shark"], config.board.width, config.run.games) == (1, 9, 20000)
    assert (list(config.spaces), list(config.house_rules), notes(config)) == (["seaweed"], ["second_wind"], [])


def test_the_order_of_keys_changes_nothing():
    one = load("base", {"token_effects": {"b": [], "a": ["grow"]}, "board.tiles": {"y": ".", "x": "."}, "name": "one"})
    two = load("base", {"board.tiles": {"x": ".", "y": "."}, "token_effects": {"a": ["grow"], "b": []}, "run.seed": 3})
    assert json.dumps(rules_dict(one)) == json.dumps(rules_dict(two))
    assert list(one.tokens) == list(two.tokens) == ["fisherman", "plankton", "birth", "spin", "blank", "a", "b"]
    assert list(one.board.tiles) == list(two.board.tiles)


def test_a_missing_token_counts_zero():
    assert value_of(load("base"), "tokens.shark") == 0
    assert differences(load("retail"), load("shark")) == {"tokens.shark": (2, 0)}


def test_a_stored_config_may_seat_a_plugin():
    config = load("base", {"run.bots": "Mine"}, plugin_bots=["mine"])
    assert change(from_dict(to_dict(config)), {"win.captures": 2}).run.bots == ("mine", "mine")


def test_configs_cannot_be_changed_in_place():
    with pytest.raises(TypeError):
        load("base").tokens["spin"] = 3
