"""Whatever is done to a file, it is refused with a ConfigError or describes a game that can be finished."""

import os
import random
import re
from pathlib import Path

import pytest

from sim.config import ConfigError, Dealing, change, from_dict, load, notes, parse_vary, settings, to_dict, to_yaml
from tests.reference import Reference
from tests.variants import invented_variant, plain_variant

ROUNDS = int(os.environ.get("LBF_MUTATIONS", "150"))
BUILTINS = [path.read_text("utf-8") for path in sorted((Path(__file__).parents[2] / "configs").glob("*.yaml"))]
SCRAPS = [
    *"\t\n :,-#|>?@/.&*!%'\"[]{}\\=~\u00a0\u201c\ufeff\x00é🐟",
    *("", "0", "1", "2", "7", "20", "99", "-1", "1e999", "4.5", "null", "yes", "no", "[]", "{}", "[[]]", "..", "---\n"),
    *(
        "&a ",
        "*a",
        "<<: ",
        "? ",
        "!!set ",
        "{first: 1}",
        "blue",
        "blue@90",
        "spin",
        "W",
        "random",
        '"\\ud800"',
        '"\\0"',
    ),
]
SHORT_GAME = 6


def mutated(text, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        lines = text.split("\n")
        at = rng.randrange(len(lines))
        words = re.split(r"([\w.?]+)", lines[at])
        match rng.randrange(6):
            case 0:
                lines[at] = ""
            case 1:
                lines.insert(rng.randrange(len(lines)), lines[at])
            case 2:
                lines[at] = rng.choice((" " + lines[at], lines[at][2:]))
            case 3:
                lines[at] = f"{lines[at].partition(':')[0]}: {rng.choice(SCRAPS)}"
            case 4:
                lines[at] = re.sub(r"\d+", lambda _: rng.choice(("0", "1", "2", "4", "20", "99")), lines[at])
            case _:
                words[rng.randrange(len(words))] = rng.choice(SCRAPS)
                lines[at] = "".join(words)
        text = "\n".join(lines)
    return text


def assert_playable(config, rng):
    assert from_dict(to_dict(config)) == config
    short = change(config, {"win.turn_limit": min(config.win.turn_limit, SHORT_GAME)})
    game = Reference(short, Dealing(config.board).sample(1, 1)[0])
    while game.outcome is None:
        game.play(rng.choice(game.legal_actions()))
    assert 1 <= game.turn <= SHORT_GAME
    for note in notes(short):
        if idle := re.match(r"The house rule (\S+) never fires", note):
            assert not game.uses["house_rule", idle[1]]
        if note.startswith("No token is ever drawn"):
            assert not game.tokens_drawn


@pytest.mark.parametrize("seed", range(3))
def test_mutated_files(read, seed):
    rng = random.Random(seed)
    texts = BUILTINS + [to_yaml(variant(rng)) for variant in (plain_variant, invented_variant) * 5]
    loaded = 0
    for _ in range(ROUNDS):
        data = bytearray(mutated(rng.choice(texts), rng).encode(rng.choice(("utf-8", "utf-8", "utf-16"))))
        if rng.random() < 0.05:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            config = read(bytes(data))
        except ConfigError as error:
            assert all(problem.where.source and problem.cause and problem.mend for problem in error.problems)
        else:
            assert_playable(config, rng)
            loaded += 1
    assert 0 < loaded < ROUNDS


@pytest.mark.slow
def test_mutated_flags():
    rng, base = random.Random(1), load("pearl")
    keys = [*settings(base), "win", "tokens", "bots.a", "bots.a.kind", "run.bots", "name", "win.captures.first"]
    keys += ["spaces.pearl", "house_rules.treasure", "house_rules.treasure.if", "house_rules.new", "board.turns"]
    accepted = 0
    for _ in range(ROUNDS * 3):
        text = f"{rng.choice(keys)}={''.join(rng.choices(SCRAPS, k=rng.choice((1, 1, 2, 3))))}"
        for source in ("--set", "--vary"):
            try:
                if source == "--set":
                    config = load(sets=[text])
                else:
                    (axis,) = parse_vary([text], base)
                    config = change(base, {axis.key: axis.values[0]})
            except ConfigError as error:
                assert all(problem.cause and problem.mend for problem in error.problems)
            else:
                assert_playable(config, rng)
                accepted += 1
    assert accepted
