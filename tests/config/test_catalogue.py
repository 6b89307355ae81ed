"""A setting is said once, in the catalogue. All else that tells of it has to agree."""

import json
import re

import pytest

from docs.settings import FILES, ROOT
from sim.config import load, notes, value_of
from sim.config.effects import CONDITIONS, EFFECTS
from sim.config.schema.catalogue import CATALOGUE, SECTIONS
from sim.config.schema.keys import descend

RECIPES = re.findall(r"(?ms)^### (.*?)$.*?^```yaml\n(.*?)^```", (ROOT / "docs/recipes.md").read_text("utf-8"))


@pytest.mark.parametrize("name", FILES)
def test_written_files_are_up_to_date(name):
    assert (ROOT / name).read_text("utf-8") == FILES[name](), "Run: python -m docs.settings"


def test_a_form_can_send_back_every_default_and_choice():
    base = load("base")
    for field in json.loads(json.dumps([setting.form_field() for setting in CATALOGUE])):
        key = field["key"]
        assert field["label"]
        assert field["help"].endswith(".")
        if "*" in key or field["section"] not in SECTIONS or key == "board.layout":
            continue
        assert load(base, {key: field["default"]}) == base
        for choice in field["choices"] if field["type"] == "choice" else ():
            assert value_of(load(base, {key: choice}), key) == choice


@pytest.mark.parametrize("page", ["rules", "inventing", "configs", "recipes"])
def test_the_manual_names_only_keys_that_exist(page):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    keys = re.findall(rf"`((?:{'|'.join(SECTIONS)})\.(?!md|yaml)[\w.]*\w)[`:]", text)
    assert keys
    for key in keys:
        descend((), key.replace("SIZE", "big"))


def test_the_manual_knows_which_effects_and_conditions_need_a_step():
    rows = re.findall(r"(?m)^\| `(\w+)[^|]*\| (any|step) \|", (ROOT / "docs/inventing.md").read_text("utf-8"))
    assert len(rows) > 20
    for name, moment in rows:
        assert (EFFECTS[name].needs_fish if name in EFFECTS else CONDITIONS[name].needs_step) == (moment == "step")


@pytest.mark.parametrize("text", [text for _, text in RECIPES], ids=[title for title, _ in RECIPES])
def test_a_recipe_invents_something_and_gets_no_note(read, text):
    config = read(text)
    assert (config.is_invented, notes(config)) == (True, [])
