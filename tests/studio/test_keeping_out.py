"""What the studio refuses. Every request here goes to the server that the test itself has started."""

import json
import re
import signal
import urllib.request
from urllib.parse import urlsplit

import psutil
import pytest

from sim.studio.routes.context import MOST_BYTES_SENT
from tests.studio.pages import button, expect, field, link, opened_by
from tests.support import finish, posix_only, start

CREATE = json.dumps({"name": "mine", "parent": "retail"})
FROM_PAGE = """async ([address, body]) => {
    const headers = {Accept: "application/json", "Content-Type": "application/json"};
    const response = await fetch(address, body ? {method: "POST", headers, body} : {headers});
    return [response.status, await response.text()];
}"""


@pytest.fixture
def outside(studio):
    """A folder beside the studio's, with a config that must never be read or written."""
    (folder := studio.folder.parent / "outside").mkdir()
    (folder / "secret.yaml").write_text("description: hush\n")
    yield folder
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"secret.yaml": "description: hush\n"}


def test_every_address_needs_the_token(studio):
    from sim.studio.serving.web_app import web_app

    rules = [rule.rule for rule in web_app(studio.server.studio).url_map.iter_rules()]
    assert len(rules) > 25
    for rule in rules:
        path = re.sub(r"<.*?>", "static", rule).replace(studio.home, "/guess/")
        assert studio.raw(path)[0] == 403, path
        assert studio.raw(path, CREATE)[0] in (403, 405), path
    assert studio.raw(f"{studio.home}api/variants/create", CREATE)[0] == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": None},
    ],
    ids=str,
)
def test_another_host_or_origin_is_refused_even_with_the_token(headers, studio):
    assert studio.raw(f"{studio.home}api/variants/create", CREATE, **headers)[0] == 403
    assert studio.raw(f"{studio.home}api/variants", **headers)[0] == (403 if any(headers.values()) else 200)
    assert list(studio.folder.iterdir()) == []


def test_the_browser_is_refused_without_the_token_or_from_another_origin_or_host(browser, studio):
    port, page = urlsplit(studio.address).port, browser.new_page()
    assert page.goto(f"{studio.origin}/").status == 403
    expect(page.locator("body")).to_contain_text("lacks the studio's token")
    once = studio.server.address_for_one_visit()
    assert page.goto(once).url == studio.address
    assert page.goto(once).status == 403

    # Chromium itself takes any name under .localhost for the loopback address, so this is the same server.
    assert page.goto(f"http://other.localhost:{port}{studio.home}").status == 403
    expect(page.locator("body")).to_contain_text("answers only to the name")
    page.route(
        f"http://localhost:{port}/form",
        lambda route: route.fulfill(body="<form method=post></form>", content_type="text/html"),
    )
    page.goto(f"http://localhost:{port}/form")
    with page.expect_navigation() as sent:
        page.evaluate(
            "to => Object.assign(document.forms[0], {action: to}).submit()", f"{studio.address}api/variants/create"
        )
    assert (sent.value.status, sent.value.text()) == (403, "The studio does not answer other sites.")
    page.close()


def test_no_path_leads_outside(visit, studio, outside):
    page = visit("edit?ref=../outside/secret.yaml")
    expect(page.get_by_role("alert")).to_contain_text("leads out of the folder")
    studio.write("mine.yaml", "extends: retail\n")
    page = visit("edit?ref=mine.yaml")
    for path in (
        "../outside/secret.yaml",
        "..\\outside\\secret",
        (outside / "secret.yaml").as_posix(),
        "../outside/secrt.yaml",
    ):
        field(page, "YAML").fill(f"extends: {path}\n")
        expect(page.locator(".problems")).to_contain_text(f"'{path}' leads out of the folder")
    for ref in ("../outside/secret.yaml", str(outside / "secret.yaml")):
        answers = [
            studio.get("menus", ref=ref),
            studio.get("kit", of=ref),
            studio.get("history/download", run="../outside", file="secret.yaml"),
            studio.post("editor/save", ref=ref, text="", stamp=""),
            studio.post("editor/edit", ref="mine.yaml", text="", edits=[{"do": "extend", "parent": ref}]),
            studio.post("variants/create", name="x", parent=ref),
            *(studio.post(f"variants/{order}", ref=ref, name="x") for order in ("copy", "rename", "delete")),
            studio.post("studies/start", study="run", values={"config": ref}),
            studio.post("games/begin", ref=ref, first="human", second="human"),
        ]
        causes = [answer.get("refusal") or answer["error"] for answer in answers]
        assert ["leads out of the folder" in cause for cause in causes] == [True] * len(answers)
    (sheet := studio.folder.parent / "games.csv").write_text("winner\nfirst\n")
    for path in (str(sheet), "../games.csv"):
        assert "no sheet" in studio.post("studies/check", study="playtests", values={"file": path})["error"]
    assert studio.raw(f"{studio.home}static/../workspace.py")[0] == 404
    assert "error" in studio.get("game", id="../../../outside/secret")
    assert "error" in studio.post("variants/undelete", ticket="../../../outside")
    assert "error" in studio.post("queue/dismiss", id="../../../outside")


@posix_only
def test_no_link_leads_outside(visit, studio, outside):
    (studio.folder / "linked.yaml").symlink_to(outside / "secret.yaml")
    (studio.folder / "pearl.yaml").symlink_to(outside / "secret.yaml")
    for name in ("more", "reports", ".lbf-studio"):
        (studio.folder / name).symlink_to(outside)
    for number, parent in enumerate(("linked", "more/secret.yaml", "pearl")):
        studio.write(f"heir-{number}.yaml", f"extends: {parent}\n")
    page = visit()
    expect(page.locator(".variant .mistake")).to_have_text([re.compile("leads out of the folder")] * 3)
    expect(page.get_by_text("hush")).to_have_count(0)
    assert "leads out" in studio.get("editor/open", ref="linked.yaml")["error"]
    assert "leads out" in studio.post("games/begin", ref="retail", first="human", second="human")["error"]
    (studio.folder / ".lbf-studio").unlink()
    assert "leads out" in studio.post("studies/start", study="run", values={"config": "retail"})["error"]


def test_no_plugin_is_loaded_and_no_other_place_is_written_to(visit, studio):
    studio.write("bot.py", "import pathlib\npathlib.Path(__file__).with_name('loaded').touch()\n")
    page = visit()
    for values in ({"plugins": [str(studio.folder / "bot.py")]}, {"out": "../outside"}, {"scheduler": studio.host}):
        for address in ("check", "time_estimate", "start"):
            _, text = page.evaluate(
                FROM_PAGE, [f"api/studies/{address}", json.dumps({"study": "run", "values": values})]
            )
            assert re.search("does not take .*Plugins|There is no option", text)
    assert "no bot called" in studio.post("games/begin", ref="retail", first="human", second="bot.py")["error"]
    assert [path.name for path in studio.folder.iterdir()] == ["bot.py"]


def test_an_upload_is_limited_and_replaces_nothing(visit, studio):
    studio.write("games.csv", "winner\nfirst\n")
    page = visit("study?name=playtests")
    for name, content, told in (("big.csv", b"x" * (MOST_BYTES_SENT + 1), "limit of 5 MB"), ("bot.py", b"x", ".xlsx")):
        field(page, "Upload a sheet").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        expect(page.locator(".toast").last).to_contain_text(told)
    assert studio.raw(f"{studio.home}api/sheets?name=big.csv", "x" * (MOST_BYTES_SENT + 1))[0] == 413
    for _ in range(2):
        assert json.loads(studio.raw(f"{studio.home}api/sheets?name=../games.CSV", "other")[1]) == {
            "ref": "games-2.csv"
        }
    assert {path.name for path in studio.folder.iterdir()} == {"games.csv", "games-2.csv"}
    assert studio.read("games.csv") == "winner\nfirst\n"


def test_too_much_is_refused(studio):
    assert studio.raw(f"{studio.home}api/editor/edit", " " * (MOST_BYTES_SENT + 1))[0] == 413
    assert "limit of 1 MB" in studio.post("editor/edit", ref="mine.yaml", text="#" * 1_000_001)["error"]
    for body in ("[]", "{", '{"ref": 3}', '{"ref": "a.yaml", "text": "", "edits": [3]}'):
        assert studio.raw(f"{studio.home}api/editor/edit", body)[0] == 400


def test_users_text_stays_text_and_a_report_cannot_steer_the_studio(visit, studio, lbf, monkeypatch):
    name = '<img src=x onerror="alert(1)"> & </svg>'
    studio.write("odd.yaml", json.dumps({"name": name, "description": f"<script>{name}</script>", "win.captures": 2}))
    monkeypatch.chdir(studio.folder)
    lbf("run odd.yaml --bots tactician --games 4 --jobs 1 --out odd-run")
    game = studio.post("games/begin", ref="odd.yaml", first="human", second="human")["id"]
    page = visit()
    for screen in ("variants", "edit?ref=odd.yaml", "study?name=run", "play", f"game?id={game}", "history"):
        page.goto(f"{studio.address}#/{screen}")
        page.reload()
        expect(page.locator("main")).to_contain_text(name)
        expect(page.locator("main img, main script")).to_have_count(0)

    report = opened_by(page, link(page, "Open the report"))
    expect(report.get_by_role("heading", level=1)).to_have_text(f"Is {name} balanced?")
    assert report.evaluate("[origin, opener, document.referrer]") == ["null", None, ""]
    assert studio.home.strip("/") not in report.url
    assert studio.raw(report.url.removeprefix(studio.origin).replace("odd-run", "other"))[0] == 403


def test_a_closed_studio_says_so(visit, studio):
    page = visit()
    expect(button(page, "Make your first variant")).to_be_visible()
    studio.stop()
    link(page, "History").click()
    expect(page.locator("#offline")).to_be_visible()
    assert all("ERR_" in fault for fault in visit.faults)
    visit.faults.clear()
    studio.start()


@posix_only
@pytest.mark.slow
def test_the_command_listens_on_loopback_only_and_ends_on_ctrl_c(tmp_path):
    process = start("studio", tmp_path / "new", "--no-browser", start_new_session=True)
    try:
        process.stdout.readline()
        address = process.stdout.readline().strip()
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as response:
            assert b"Little Big Fish studio" in response.read()
        listening = [each.laddr for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]
        assert listening == [("127.0.0.1", urlsplit(address).port)]
    finally:
        process.send_signal(signal.SIGINT)
        outcome = finish(process)
    assert (outcome.status, outcome.err) == (0, "")
    assert list((tmp_path / "new").iterdir()) == []


def test_a_folder_that_cannot_be_one_is_refused(lbf, tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file" in lbf("studio file", status=2).err
