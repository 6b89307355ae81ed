from pathlib import Path

import pytest


@pytest.mark.parametrize("name", ["nul", "CON.yaml", "com1.old", "aux/mine", "what?", "a:b:c"])
def test_new_refuses_a_name_that_windows_reserves(lbf, name):
    assert "Windows" in lbf("new", name, status=2).err
    assert not list(Path().rglob("*.yaml"))


def test_a_new_file_may_take_the_name_of_the_builtin_that_it_extends(lbf):
    lbf("new console")
    lbf("new pearl --extends pearl")
    assert "X pearl" in lbf("check pearl").out


def test_check_tells_inventions_in_words(lbf):
    assert "^ > v < currents" in lbf("check currents").out
    assert "one more step" in " ".join(lbf("check catch-up").out.split())
    assert "huge" not in lbf("check hiding-places").out + lbf("check hiding-places --json").out
