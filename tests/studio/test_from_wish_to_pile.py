"""A newcomer's way from an empty folder to a kept pile and its sheet, in Chromium."""

import re

import pytest

from sim.config import load
from tests.studio.pages import button, expect, field, fits, give_name, link
from tests.support import table

pytestmark = pytest.mark.slow


def is_plain(page):
    return fits(page) and not re.search(r"--|YAML|lbf ", page.locator("body").inner_text())


def test_a_wish_leads_to_a_kept_pile_and_its_sheet(visit, studio):
    page = visit(phone=True)
    link(page, "Shorter games").click()
    expect(button(page, "Shorter games")).to_have_attribute("aria-pressed", "true")
    page.get_by_text("More options").click()
    field(page, "Bot of the first player").select_option("greedy")
    field(page, "Games in all").fill("4000")
    expect(page.locator(".launch")).to_contain_text("Up to 4,000 games, by greedy")
    # With the club no pile of retail is fair, so a wish that also asked for fair seats could never be met.
    assert re.findall(r"--goal (\S+)", page.locator(".command-line code").text_content()) == ["turns=less"]
    assert is_plain(page)
    button(page, "Start").click()
    expect(page.locator(".headline")).to_have_text(re.compile(r"Print a pile of .*: it meets the goal\."))
    expect(page.locator(".answer")).to_contain_text("first player's score")  # what the wish may have cost
    assert is_plain(page)

    button(page, "Keep the best as a variant").click()
    expect(page.get_by_role("dialog")).to_contain_text("Its studies seat greedy")
    give_name(page, "Quick", "Create the variant")
    expect(page.get_by_text("Kept as Quick")).to_be_visible()
    (folder,) = studio.folder.glob("reports/*")
    for words, file in {"Download the sheet": "report.xlsx", "Download the picture": "results.svg"}.items():
        with page.expect_download() as download:
            link(page, words).click()
        assert download.value.path().read_bytes() == (folder / file).read_bytes()

    piles, kept = table(folder, "mixes"), load(studio.folder / "quick.yaml").tokens
    best, present = piles.iloc[0], piles.query("tokens_changed == 0").iloc[0]
    assert all(kept[kind] == best[f"tokens.{kind}"] for kind in ("fisherman", "plankton", "birth", "spin"))
    assert best["turns_high"] < present["turns_low"]
    link(page, "Variants").click()
    for name, pile in {"Quick": best, "retail": present}.items():
        expect(page.get_by_role("article", name=name, exact=True)).to_contain_text(f"scores {pile['first_score']:.1%}")
    assert is_plain(page)
