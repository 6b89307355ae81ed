"""The print-and-play kit: its pieces, its rules, and its sizes on paper."""

import html
import re
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from sim.config import builtin_names, change, load
from sim.config.schema.paths import SETTINGS
from sim.playtest_sheets.template import template_bytes
from sim.report.html.boards import _MARKS
from sim.report.kit import make_kit
from sim.report.kit.components import components, lacking
from tests.report.test_rulebook import PLAY_SETTINGS, RICH, key_in_rich, variants_in
from tests.variants import PLAIN_EFFECTS

RETAIL = load("retail")
MARK_KEYS = [f"{text}." for text in _MARKS.values()]
MM = 25.4 / 96
LONG = "W" * 60
WORDY = [name for name in PLAIN_EFFECTS if name != "draw"][-8:]
HUGE_TILE = {
    "name": "<b>" + "very long " * 30,
    "house_rules": {"\u6f22" * 60: {"when": "turn_start", "if": {"every": 1_000}, "do": ["slow_enemy"]}},
    "win.turn_limit": 10_000,
    "board": {"tiles": {LONG: "/".join(["." * 14] + [".WBP?>." * 2] * 12 + ["." * 14])}, "layout": LONG},
    "tokens": {LONG: 31},
    "token_effects": {LONG: WORDY},
    "fish.supply.small": 40,
}
_SPILLS = """() => [...document.querySelectorAll('.body, .token')].filter(box => {
    const outer = box.getBoundingClientRect();
    return [...box.querySelectorAll(box.matches('.token') ? 'div' : '.column, .strip, .piece, table')].some(each => {
        const inner = each.getBoundingClientRect();
        return inner.bottom > outer.bottom + .5 || inner.right > outer.right + .5;
    });
}).length"""


def rules(kit, kind="rule"):
    found = re.findall(rf'<p class="{kind}[^"]*">.*?<span>(.*?)</span>', kit.html, re.S)
    return [html.unescape(text) for text in found]


def marked(kit):
    return rules(kit, "rule changed")


@pytest.fixture(scope="module")
def paper(browser):
    page = browser.new_page()
    page.emulate_media(media="print")
    yield page
    page.close()


@pytest.fixture(scope="module")
def rich_rules():
    return [re.sub(r" \(In the box: .*", "", text) for text in rules(make_kit(RICH))]


def check_on_paper(paper, kit):
    paper.set_content(kit.html)
    assert paper.evaluate(_SPILLS) == 0
    for size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", paper.pdf(format=size))) == kit.pages
    # A browser shrinks the whole document if any of it is wider than the paper.
    paper.set_viewport_size({"width": round(190 / MM), "height": 900})
    assert paper.evaluate("document.documentElement.scrollWidth") * MM < 190.3


def sides(paper, selector):
    boxes = paper.eval_on_selector_all(selector, "all => all.map(each => each.getBoundingClientRect().toJSON())")
    return [(round(box["width"] * MM, 1), round(box["height"] * MM, 1)) for box in boxes]


@pytest.mark.slow
@pytest.mark.parametrize("name", builtin_names())
def test_each_built_in_prints_on_the_pages_that_it_states(name, paper):
    check_on_paper(paper, make_kit(load(name)))


@pytest.mark.slow
def test_the_boxed_game_has_the_documented_sizes_and_pages(paper):
    kit = make_kit(RETAIL)
    check_on_paper(paper, kit)
    assert kit.pages == 6
    assert sides(paper, ".tile") == [(90, 90)] * 4
    assert sides(paper, ".token") == [(36, 36)] * 8
    assert sides(paper, ".fish") == [(22.5, 22.5)] * 24
    assert sides(paper, ".marker") == [(18, 18)] * 8
    assert {width for width, _ in sides(paper, ".ruler")} == {100}


@pytest.mark.slow
def test_a_large_tile_keeps_its_scale_and_long_text_stays_on_its_page(paper):
    check_on_paper(paper, make_kit(load("retail", HUGE_TILE), space_mm=20))
    assert sides(paper, ".tile") == [(180, 180), (100, 180), (180, 100), (100, 100)]  # 9 and 5 spaces
    assert paper.inner_text(".variant").startswith("<b>very long")


@pytest.mark.parametrize("path", PLAY_SETTINGS, ids=".".join)
def test_every_setting_that_changes_play_changes_the_rules_sheet_and_is_marked(path, rich_rules):
    key = key_in_rich(path)
    kit = make_kit(next(variants_in(key, getattr(SETTINGS[path].read, "choices", ()))))
    told = [re.sub(r" \(In the box: .*", "", text) for text in rules(kit)]
    assert told != rich_rules
    assert set(rules(kit)) - set(marked(kit)) <= {*rules(make_kit(RETAIL)), *MARK_KEYS}


def test_only_what_differs_is_marked_and_what_is_gone_is_told():
    assert marked(make_kit(RETAIL)) == []
    assert "Differs from" not in make_kit(RETAIL).html
    assert len(marked(make_kit(load("base")))) == 2
    assert marked(make_kit(change(RETAIL, {"win.captures": 4}))) == [
        "Each player needs 4 captures to win. (In the box: captures to win 5.)"
    ]
    assert "Spin tokens none (was 2)." in marked(make_kit(load("more-fishermen")))


@pytest.mark.parametrize(
    ("overrides", "tiles", "tokens", "fish"),
    [
        ({"win.captures": 3, "tokens.spin": 0}, {}, {}, {}),
        ({"tokens.fisherman": 5}, {}, {"fisherman": 3}, {}),
        ({"token_effects.spin": ["score"]}, {}, {"spin": 2}, {}),
        ({"fish.supply.big.second": 3}, {}, {}, {("second", "big"): 1}),
        ({"board.tiles.red": ".../.B./..."}, {"red": 1}, {}, {}),
        ({"board.layout": "blue blue blue/red green yellow"}, {"blue": 2}, {}, {}),
        ({"board.mirror": True}, dict.fromkeys(("blue", "red", "yellow", "green"), 1), {}, {}),
        ({"board.tiles.red": ".?./WBW/.P."}, {}, {}, {}),  # the box's red, upside down
    ],
)
def test_an_owner_of_the_box_gets_just_what_it_lacks(overrides, tiles, tokens, fish):
    lacks = lacking(change(RETAIL, overrides), RETAIL)
    assert (lacks.tiles, lacks.tokens, lacks.fish) == (tiles, tokens, fish)


def test_changes_only_tells_just_what_differs_from_the_box():
    kit = make_kit(load("retail", {"board.tiles.red": ".?./WBW/.P.", "win.min_fish": 1}), changes_only=True)
    assert kit.pages == 1
    assert "For the tile red, use the box's red, a half turn." in rules(kit)
    assert [text[:12] for text in marked(kit)] == ["The tile red", "A player als"]


def test_the_record_of_games_has_the_columns_of_the_template():
    headings = [
        text.replace("<wbr>", "")
        for text in re.findall(r"<th\b[^>]*>([\w<>]+?)</?(?:small|th)>", make_kit(RETAIL).html)
    ]
    template = next(openpyxl.load_workbook(BytesIO(template_bytes())).worksheets[0].values)
    assert headings == [column for column in template if column != "notes"]


def test_the_tracks_reach_as_far_as_the_rules_count():
    config = load("whale", {"win.captures": 8, "win.turn_limit": 1_000})
    # A player on 7 captures may take a whale, which is worth 3.
    assert {track.name: track.digits for track in components(config).tracks} == {"turn": 4, "captures": 2}
    assert [track.name for track in lacking(load("hiding-places"), RETAIL).tracks] == ["quiet turns"]


def test_markers_suffice_for_the_deal_with_the_most_such_spaces():
    board = {"tiles": {"gold": ".../XXX/..."}, "spare": ["gold"]}
    config = load("base", {"spaces.pearl": {"symbol": "X", "uses": "once", "effects": ["score"]}, "board": board})
    assert components(config).markers == {("pearl", ""): 3}


def test_the_command_marks_against_the_box_whatever_the_file_extends(lbf):
    Path("parent.yaml").write_text("extends: retail\nwin.captures: 3\n")
    Path("child.yaml").write_text("extends: parent.yaml\nname: ../my child\nturn.steps: 3\n")
    assert "Wrote my-child-kit.html: 6 pages" in lbf("print child.yaml").out
    page = Path("my-child-kit.html").read_text("utf-8")
    assert ("Differs from the box" in page, page.count("rule changed")) == (True, 2)


def test_a_kit_replaces_another_only_where_it_is_told_to(lbf):
    lbf("print retail")
    boxed = Path("retail-kit.html").read_bytes()
    assert "Wrote retail-kit-2.html" in lbf("print retail --set win.captures=3").out
    assert "Wrote retail-kit.html" in lbf("print retail").out
    assert Path("retail-kit.html").read_bytes() == boxed != Path("retail-kit-2.html").read_bytes()
    assert "replaces the kit" in lbf("print retail --out retail-kit-2.html").err
    assert Path("retail-kit-2.html").read_bytes() == boxed


@pytest.mark.parametrize(
    ("flags", "told"), [("--out mine.html", "is no kit"), ("--out kit.pdf", "kit.html"), ("--space 5", "least is 15")]
)
def test_the_command_refuses_and_overwrites_nothing(flags, told, lbf):
    Path("mine.html").write_text("my own page")
    assert told in lbf(f"print {flags}", status=2).err
    assert Path("mine.html").read_text() == "my own page"


def test_a_kit_has_what_marks_limited_rules_and_a_die_need():
    rules = {
        "gust": {"when": "turn_start", "if": {"lost": 2, "die": [6]}, "uses": "once", "do": ["extra_step"]},
        "heir.uses": "once_per_turn",
    }
    config = load("king-fish", {"house_rules": rules, "spaces.surprise.uses": "once", "win.captures": 6})
    parts = lacking(config, RETAIL)
    assert parts.cards == {("gust", ""): 1, ("heir", "first"): 1, ("heir", "second"): 1}
    assert (parts.markers, parts.badges) == ({("surprise", ""): 4}, {"king": components(config).fish.total()})
    assert [track.name for track in parts.tracks] == ["lost fish"]
    assert components(config).tracks[1].most == 5 + 1 + 4  # a capture short of the goal, and then the king
    assert "6 numbers, to draw blind if you have no die" in make_kit(config, changes_only=True).contents
