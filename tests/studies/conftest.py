import pytest


@pytest.fixture
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def without_page(elsewhere, monkeypatch):
    """Drawing the page takes longer than a small study, and tests/report covers it."""
    monkeypatch.setattr("sim.report.publish.render_report", lambda *_: "")
