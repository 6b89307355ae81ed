"""No action on a variant breaks another or changes it unawares, and a variant stays itself whatever it is called."""

import random
import re
from pathlib import Path

import pytest

from sim.config import ConfigError, load, rules_dict, starter, to_yaml
from sim.disk import WriteError
from sim.history.folder_index import FolderIndex
from sim.history.past_runs import past_runs
from sim.studio.editor import transaction
from sim.studio.editor.dependents import dependents
from sim.studio.editor.stores import KeptDraft
from sim.studio.editor.variant_files import ChangedOnDisk, VariantFiles
from sim.studio.workspace import Workspace


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return VariantFiles(Workspace(tmp_path))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def link(name, target):
    try:
        Path(name).symlink_to(target, Path(target).is_dir())
    except OSError:
        pytest.skip("Links cannot be made here.")


def configs():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*.yaml") if path.parts[0] != ".lbf-studio"}


def id_of(ref):
    return FolderIndex(Path()).id_of(ref)


def refused(cause, action, *arguments):
    before = configs()
    with pytest.raises(ConfigError, match=cause):
        action(*arguments)
    assert configs() == before


def keep(files, ref, text):
    files.keep(id_of(ref), KeptDraft(ref, text, files.open(ref)[1]))


def test_a_child_comes_back_to_its_renamed_parent_and_not_to_a_namesake(files):
    write("reef.yaml", "win.captures: 3\n")
    ticket = files.delete(files.create("child", "reef.yaml"))
    files.rename("reef.yaml", "lagoon")
    files.create("reef", "retail")
    assert files.undelete(ticket) == "child.yaml"
    assert load("child.yaml").win.captures == (3, 3)
    assert files.deleted() == []


def test_a_child_waits_for_its_deleted_parent(files):
    write("ideas/reef.yaml", "win.captures: 3\n")
    child, parent = files.delete(files.create("child", "ideas/reef.yaml")), files.delete("ideas/reef.yaml")
    assert {each.ref for each in VariantFiles(Workspace(Path())).deleted()} == {"child.yaml", "ideas/reef.yaml"}
    refused("Bring that back first", files.undelete, child)
    files.undelete(parent)
    files.undelete(child)
    assert load("child.yaml").win.captures == (3, 3)
    refused("back already", files.undelete, child)


def test_what_release_1_1_deleted_follows_its_parent_too(files):
    write("reef.yaml", "win.captures: 3\n")
    write(".lbf-studio/deleted/abc/child.yaml", "extends: reef.yaml\n")
    files.rename("reef.yaml", "lagoon")
    assert load(files.undelete("abc")).win.captures == (3, 3)


@pytest.mark.parametrize(
    "text",
    [
        "extends: reef.yaml\nwin: [\n",
        "extends:reef\nname: x\n",
        "extends: 'reef.yaml  # open\n",
        "extend: reef.yaml\n",
        "Extends:\n  reef\nwin:\n\tcaptures: 3\n",
        '{"extends": "reef.yaml", "win": {\n',
        "modules:\n- whale\n- reef.yaml\nwin: [\n",
    ],
)
def test_a_child_with_a_slip_holds_its_parent(text, files):
    write("reef.yaml", "")
    write("child.yaml", text)
    refused("child.yaml .*slip", files.rename, "reef.yaml", "lagoon")
    refused("parent of child.yaml", files.delete, "reef.yaml")


def test_a_parent_with_a_slip_keeps_its_children(files):
    write("reef.yaml", "win: [\n")
    write("child.yaml", "extends: reef\n")
    refused("slip", files.rename, "reef.yaml", "lagoon")
    refused("parent of child.yaml", files.delete, "reef.yaml")
    write("reef.yaml", "win.captures: many\nextends: nothing\n")
    files.rename("reef.yaml", "lagoon")
    assert Path("child.yaml").read_text() == "extends: lagoon.yaml\n"


def test_children_follow_from_any_depth_and_through_a_linked_folder(files):
    write("ideas/reef.yaml", "win.captures: 3\n")
    link("short", "ideas")
    write("a/b/c/deep.yaml", "extends: ../../../ideas/reef\n")
    write("linked.yaml", "extends: short/reef.yaml\n")
    refused("parent of linked.yaml and a/b/c/deep.yaml", files.delete, "short/reef.yaml")
    files.rename("ideas/reef.yaml", "lagoon")
    assert [load(each).win.captures for each in ("a/b/c/deep.yaml", "linked.yaml")] == [(3, 3)] * 2


def test_a_variant_may_depend_on_several(files):
    for name in ("reef", "nets", "tide"):
        write(f"{name}.yaml", "")
    write("child.yaml", "extends: reef\nmodules: [nets.yaml, tide]  # both\n")
    refused("parent of child.yaml", files.delete, "tide.yaml")
    files.rename("nets.yaml", "traps")
    assert Path("child.yaml").read_text() == "extends: reef\nmodules: [traps.yaml, tide]  # both\n"


def test_a_link_holds_its_file_and_a_child_holds_the_link(files):
    write("reef.yaml", "spaces.kelp.symbol: K\n")
    link("latest.yaml", "reef.yaml")
    write("child.yaml", "extends: latest\nboard.tiles.red: K../.../...\n")
    refused("latest.yaml is a link", files.rename, "reef.yaml", "lagoon")
    refused("latest.yaml is a link", files.delete, "reef.yaml")
    refused("parent of child.yaml", files.delete, "latest.yaml")
    for ref in ("reef.yaml", "latest.yaml"):
        refused("break child.yaml", files.save, ref, "", files.open(ref)[1])


@pytest.mark.parametrize(
    ("own", "use"),
    [
        ("spaces.kelp.symbol: K", "board.tiles.red: K../.../..."),
        ("token_effects.shark: [grow]", "tokens.shark: 1"),
        ("board.tiles.kelp: .../.../...", "board.spare: [kelp]"),
        ("bots.lazy.kind: child", "run.bots: lazy"),
    ],
)
def test_what_a_grandchild_uses_cannot_be_removed(own, use, files):
    write("reef.yaml", f"{own}\n")
    write("child.yaml", "extends: reef\n")
    write("a/b/grandchild.yaml", f"extends: ../../child\n{use}\n")
    refused("break a/b/grandchild.yaml", files.save, "reef.yaml", "", files.open("reef.yaml")[1])


def test_the_editor_knows_whom_an_edit_reaches(files):
    write("reef.yaml", "")
    write("follows.yaml", "extends: reef\n")
    write("own-mind.yaml", "extends: reef\nwin.captures: 6\n")
    write("slip.yaml", "extends: reef\nwin: [\n")
    write("stranger.yaml", "")
    found = dependents(files.draft("reef.yaml", "win.captures: 3\n"), FolderIndex(Path()))
    assert {each.ref: each.is_changed for each in found} == {
        "follows.yaml": True,
        "own-mind.yaml": False,
        "slip.yaml": False,
    }
    files.save("reef.yaml", "win.captures: 3\n", files.open("reef.yaml")[1])


def test_a_later_file_does_not_take_the_place_of_a_builtin(files):
    whale = load("whale")
    files.create("made", "whale")
    write("started.yaml", starter("started", "whale"))
    write("whale.yaml", "extends: whale\nwin.captures: 2\n")
    files.add("restored", to_yaml(whale))
    files.create("later", "whale")
    for name in ("made", "started", "restored", "later"):
        assert rules_dict(load(f"{name}.yaml")) == rules_dict(whale)
    copied = files.copy("whale.yaml", "copied")
    assert FolderIndex(Path()).dependencies.dependents("whale.yaml") == []
    assert rules_dict(load(copied)) == rules_dict(load("whale.yaml"))


def test_no_new_file_gives_another_meaning_to_a_name(files):
    write("whale.yaml", "win.captures: 2\n")
    ticket = files.delete("whale.yaml")
    write("child.yaml", "extends: whale\n")
    write("orphan.yaml", "extends: reef\n")
    refused("child.yaml names whale", files.undelete, ticket)
    refused("orphan.yaml names reef", files.create, "reef", "retail")
    refused("orphan.yaml names reef", files.rename, "child.yaml", "reef")
    assert [each.ticket for each in files.deleted()] == [ticket]


def test_a_rename_may_change_only_the_case(files):
    write("Reef.yaml", "win.captures: 3\n")
    write("child.yaml", "extends: Reef\n")
    assert files.rename("Reef.yaml", "reef") == "reef.yaml"
    assert configs().keys() == {"reef.yaml", "child.yaml"}
    assert load("child.yaml").win.captures == (3, 3)


def test_a_rename_that_fails_halfway_is_taken_back(files, monkeypatch):
    write("reef.yaml", "")
    write("a.yaml", "extends: reef\n")
    write("b.yaml", "extends: reef\n")
    before, was, write_over = configs(), id_of("reef.yaml"), transaction.write_over

    def locked(path, text):
        if path.name == "b.yaml":
            raise WriteError("locked")
        write_over(path, text)

    monkeypatch.setattr(transaction, "write_over", locked)
    with pytest.raises(WriteError):
        files.rename("reef.yaml", "lagoon")
    assert (configs(), id_of("reef.yaml")) == (before, was)


def test_drafts_go_with_their_variants_and_follow_their_parents(files):
    reef, child, other = files.create("reef", "retail"), files.create("child", "reef.yaml"), files.create("o", "base")
    keep(files, reef, "name: reef\nwin.captures: 3\n")
    keep(files, child, "extends: reef.yaml\nturn.pie: on\n")
    keep(files, other, "extends: reef\n")
    stale = (reef, "", files.open(reef)[1], id_of(reef))
    lagoon = files.rename(reef, "lagoon")
    assert files.drafts.get(id_of(files.create("reef", "retail"))) is None
    with pytest.raises(ChangedOnDisk, match="moved or deleted"):
        files.save(*stale)
    ticket = files.delete(child)
    refused("the draft of o.yaml", files.delete, lagoon)
    files.undelete(ticket)
    for ref in (lagoon, child, other):
        files.save(*files.drafts.get(id_of(ref)))
        assert load(ref).win.captures == (3, 3)
    assert (load(lagoon).name, load(child).turn.pie, files.drafts.all()) == ("lagoon", True, {})


def test_a_draft_outlives_a_file_that_another_program_deletes(files):
    keep(files, files.create("reef", "retail"), "win.captures: 3\n")
    Path("reef.yaml").unlink()
    (deleted,) = files.deleted()
    assert load(files.undelete(deleted.ticket)).win.captures == (3, 3)
    assert files.drafts.all() == {}


def test_runs_stay_with_their_variant(lbf):
    def whose():
        (run,) = past_runs(FolderIndex(Path()))
        return run.asked[0].ref, run.asked[0].state

    files = VariantFiles(Workspace(Path()))
    lbf(f"run {files.create('reef', 'retail')} --bots greedy --games 4 --jobs 1 --quiet")
    files.rename("reef.yaml", "lagoon")
    files.create("reef", "retail")
    assert whose() == ("lagoon.yaml", "same")
    write("lagoon.yaml", "win.captures: 3\n")
    assert whose() == ("lagoon.yaml", "changed")
    ticket = files.delete("lagoon.yaml")
    assert whose() == (None, "gone")
    files.undelete(ticket)
    assert whose() == ("lagoon.yaml", "changed")
    lbf("run reef.yaml --bots greedy --games 4 --jobs 1 --quiet")
    assert whose() == ("reef.yaml", "same")


NAMES = ("reef", "Reef", "kelp", "cove", "whale", "bay")
EDITS = ("win.captures: 3", "turn.steps: 3", "token_effects.shark: [grow]", "tokens.shark: 1", "win: [", "")


def rules_by_mark():
    """Each variant is known here by the description that it was born with, and read by the plain loader."""
    found = {}
    for ref, data in configs().items():
        try:
            rules = rules_dict(load(ref))
        except ConfigError:
            rules = None
        found[re.search(rb"description: (\w+)", data)[1]] = ref, rules
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_actions_changes_another_variant(seed, files):
    dice, ids, tickets, done = random.Random(seed), {}, {}, set()
    write("Cove.yaml", "description: a\ntoken_effects.shark: [grow]\n")
    write("x/y/deep.yaml", "description: b\nextends: ../../Cove\ntokens.shark: 2\n")
    write("whale.yaml", "description: c\nextends: whale\nturn.steps: 4\n")
    write("x/near.yaml", "description: d\nextends: ../whale\n")
    for step in range(50):
        before, texts, reached = rules_by_mark(), configs(), set()
        mark = dice.choice(sorted(before))
        ref, name, kind = before[mark][0], dice.choice(NAMES), dice.choice(["add", "rename", "delete", "undo", "edit"])
        assert ids.setdefault(mark, id_of(ref)) == id_of(ref)
        assert len(set(ids.values())) == len(ids)
        try:
            if kind == "add":
                files.add(name, f"description: n{step}\n", extends=dice.choice([ref, ref, "built-in whale"]))
            elif kind == "rename":
                files.rename(ref, name)
            elif kind == "delete" and len(before) > 1:
                tickets[files.delete(ref)] = mark
            elif kind == "undo" and tickets:
                ticket = dice.choice(list(tickets))
                back = files.undelete(ticket)
                assert id_of(back) == ids[tickets.pop(ticket)]
                assert all(each.ref for each in FolderIndex(Path()).dependencies.direct[back])
            elif kind == "edit":
                head = "".join(re.findall(r"^(?:description|extends).*\n", texts[ref].decode(), re.MULTILINE))
                draft = files.draft(ref, head + dice.choice(EDITS))
                reached = {ref} | {each.ref for each in dependents(draft, FolderIndex(Path())) if each.is_changed}
                files.save(ref, draft.text, files.open(ref)[1])
            done.add(kind)
        except ConfigError:
            assert configs() == texts
        for each, (now, rules) in rules_by_mark().items():
            if each in before and now not in reached:
                assert rules == before[each][1], (step, kind, now)
            elif each in before and before[each][1]:
                assert rules is not None
    assert len(done) == 5
