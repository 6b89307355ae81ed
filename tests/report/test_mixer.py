"""The page of `lbf mixes`: its mixer shows what mixes.csv holds."""

import pytest

import sim
from tests.support import table

KINDS = ["fisherman", "birth", "spin"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Piles of 8 with two plankton, of which the rest are these kinds, and at most two births."""
    bounds, out = ["plankton=2", "birth=..2"], tmp_path_factory.mktemp("mixes")
    return sim.mixes("retail", token_bounds=bounds, budget=3000, bots="greedy", quiet=True, out=out).folder


@pytest.fixture
def page(folder, open_page):
    return open_page((folder / "report.html").read_text("utf-8"), unfolded=False)


def pile(page):
    return [int(page.inner_text(f"[data-kind={kind}] output")) for kind in KINDS]


def assert_as_in_the_table(page, folder):
    row = table(folder, "mixes").set_index([f"tokens.{kind}" for kind in KINDS]).loc[tuple(pile(page))]
    shown = [float(text.removesuffix("%")) for text in page.locator(".mixer-gauge b").all_inner_texts()]
    expected = [100 * row.first_score, row.turns, 100 * row.comeback_rate, 100 * row.wipeout_rate]
    assert shown == pytest.approx(expected, abs=0.051)
    assert {"confirmed": "Played", "modelled": "Modelled"}[row.source] in page.inner_text(".mixer-source")
    assert page.locator(".mixer-tokens i").count() == 8
    return row


def test_each_step_leads_to_a_pile_and_shows_its_figures(page, folder):
    page.get_by_role("button", name="Present pile").click()
    assert pile(page) == [2, 2, 2] and assert_as_in_the_table(page, folder).source == "confirmed"
    assert page.get_by_label("One more birth").is_disabled() and page.get_by_label("One plankton fewer").is_disabled()
    page.get_by_label("One spin fewer").click()
    assert pile(page) == [3, 2, 1]
    page.get_by_label("One more fisherman").click()  # the spin was chosen just now, so a birth gives way
    assert pile(page) == [4, 1, 1] and assert_as_in_the_table(page, folder).source == "modelled"
    assert "fisherman: 4" in page.text_content(".mixer-lines")


def test_a_click_on_the_map_picks_the_nearest_pile_and_rings_it(page, folder):
    chart = page.locator(".mixer-map svg")
    size, turns, rings = chart.bounding_box(), [], []
    for x in (1, size["width"] - 1):
        chart.click(position={"x": x, "y": size["height"] / 2})
        turns.append(assert_as_in_the_table(page, folder).turns)
        rings.append(page.locator(".cursor").bounding_box()["x"])
    assert turns[0] < turns[1] and rings[0] < rings[1]
