"""A setting is said once, in the catalogue. All else that tells of it has to agree."""

import json
import re

import pytest

from docs.settings import FILES, ROOT
from sim.config import load, notes, value_of
from sim.config.effects import CONDITIONS, EFFECTS, MOMENTS
from sim.config.schema.catalogue import CATALOGUE, SECTIONS
from sim.config.schema.keys import descend

EXAMPLES = re.findall(r"(?ms)^```yaml\n(.*?)^```", (ROOT / "docs/inventing.md").read_text("utf-8"))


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


@pytest.mark.parametrize("page", ["rules", "inventing", "configs"])
def test_the_manual_names_only_keys_that_exist(page):
    text = (ROOT / f"docs/{page}.md").read_text("utf-8")
    keys = re.findall(rf"`((?:{'|'.join(SECTIONS)})\.(?!md|yaml)[\w.]*\w)[`:]", text)
    assert keys
    for key in keys:
        descend((), key.replace("SIZE", "big"))


def manual_table(heading):
    """By each name in the first column of the tables that begin so, the words of the second."""
    text = (ROOT / "docs/inventing.md").read_text("utf-8")
    tables = re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", text)
    rows = (line.split("|") for table in tables for line in table.splitlines())
    return {name: set(re.findall(r"\w+", row[2])) for row in rows for name in re.findall(r"(?:^ |, )`(\w+)", row[1])}


def test_the_manual_knows_what_each_moment_allows():
    def words(fish, turn):
        return {word for word, is_so in (("fish", fish), ("turn", turn)) if is_so}

    assert manual_table("Effect") == {name: words(each.needs_fish, each.needs_turn) for name, each in EFFECTS.items()}
    assert manual_table("`when`") == {name: words(each.has_fish, each.has_turn) for name, each in MOMENTS.items()}
    told = {
        name: set(MOMENTS) - each if each & {"all", "not"} else each
        for name, each in manual_table("Under `if`").items()
    }
    assert told == {name: set(each.moments) for name, each in CONDITIONS.items()}


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_invents_something_and_gets_no_note(read, text):
    config = read(text)
    assert (config.is_invented, notes(config)) == (True, [])
