"""A real browser, and small runs to report on."""

from itertools import count

import pytest

from sim.bots.players import find_player
from sim.config import load
from sim.report.html import render_report
from sim.runner.chunks import play_chunk
from sim.runner.match import Chunk, Match
from sim.runner.store.folder import Run
from sim.runner.store.manifest import Manifest, Series
from tests.report.bare import bare_report


@pytest.fixture
def open_page(browser, tmp_path):
    """Opens HTML from a file, on a phone. The test fails if the page logs, asks for anything or scrolls sideways."""
    context = browser.new_context(viewport={"width": 375, "height": 700}, offline=True)
    context.set_default_timeout(15_000)
    faults, numbers = [], count()

    def open_html(html, path=None, unfolded=True):
        assert len(html.encode()) < 5_000_000
        path = path or tmp_path / f"page-{next(numbers)}.html"
        path.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        if unfolded:
            page.evaluate("document.querySelectorAll('.fold').forEach((fold) => { fold.open = true })")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert faults == []
        return page

    yield open_html
    context.close()
    assert faults == []


@pytest.fixture(scope="session")
def small_run(tmp_path_factory):
    """Plays a traced series into a new folder; then, untraced, other configs `beside` it and other `pairings`."""

    def play(config=None, games=20, bots=("greedy", "greedy"), beside=(), pairings=()):
        config = config or load("retail")
        orders = [(each.name, each, bots) for each in (config, *beside)]
        orders += [(" vs ".join(pair), config, pair) for pair in pairings]
        manifest = Manifest("id", "run", "lbf run retail --seed 1", config.name, 1, 0.02, {}, [])
        run = Run(tmp_path_factory.mktemp("run"), manifest, note=print)
        (run.path / "store").mkdir()
        for name, rules, pair in orders:
            players = tuple(find_player(bot, config, {}) for bot in pair)
            match = Match(rules, players, seed=1, traced=not manifest.series)
            manifest.series.append(Series(name, rules, pair, games, match.key, traced=match.traced))
            manifest.bots.update({player.name: player.definition() for player in players})
            run.store.save(play_chunk(Chunk(match, range(games))))
        return run

    return play


@pytest.fixture(scope="session")
def report_html():
    def render(run, question="Is it fair?", answer=("It is.",), sections=()):
        return render_report(bare_report(run.manifest.series[0], question, answer, sections=sections), run, {})

    return render
