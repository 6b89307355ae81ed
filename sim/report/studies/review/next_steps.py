"""For each warning, the command that digs further or tries a remedy."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sim.analysis.metrics import DEFAULT_TOLERANCE
from sim.config import BUILTIN_BOTS, Config, ConfigError, change, differences, load, normalise, value_text
from sim.config.equivalence import game_key
from sim.config.limits import MAX_CAPTURES, MAX_COUNT
from sim.studies.request.form import for_shell
from sim.studies.review.findings import CheckResult
from sim.studies.review.questions.stalling import hunger, remedy


class NextStep(NamedTuple):
    purpose: str
    command: str


@dataclass(frozen=True)
class Adviser:
    """Writes commands about one config, as it was given."""

    config: Config
    source: str
    sets: Sequence[str]
    plugins: Sequence[str]
    club: str  # the name that --bots takes
    tolerance: float = DEFAULT_TOLERANCE
    needs_hunger: bool = False  # that rule ends the stand-offs, where a limit on quiet turns does not

    def next_step(self, each: CheckResult) -> NextStep:
        config, kind, thing = self.config, each.check.kind, each.check.thing
        match kind:
            case "seat" | "good_turns" if max(config.turn.steps) > 1:
                steps = f"turn.opening_steps=1..{max(config.turn.steps)}"
                placings = "fish.placing=first_then_second,second_then_first,alternate"
                return self._sweep("To try other ways to begin", steps, "--vary", placings)
            case "seat":
                return self._review("To try the pie rule", each, {"turn.pie": True})
            case "lopsided":
                return NextStep("To find the fair deals and the tiles to blame", self._command("layouts"))
            case "avoided":
                return self._duel(thing)
            case "token":
                counts = sorted({0, config.tokens[thing], min(2 * config.tokens[thing], MAX_COUNT)})
                return self._sweep("To try none, and more", f"tokens.{thing}={','.join(map(str, counts))}")
            case "house_rule" if game_key(change(config, {f"house_rules.{thing}": None})) == game_key(config):
                return self._review("To try it with no condition", each, {f"house_rules.{thing}.if": "null"})
            case "house_rule":
                return self._sweep("To see every figure with it and without", f"house_rules.{thing}=on,off")
            case "space":
                return self._review("To try giving it an effect", each, {f"spaces.{thing}.effects": "[extra_step]"})
            case "options":
                return self._sweep("To try them with a shelter and without", f"spaces.{thing}.shelter=false,true")
            case "mark":
                return self._sweep("To try other worths", f"marks.{thing}.worth=0,1,3")
            case "simple":
                return self._ladder("To see how it does against other bots", thing, "tactician")
            case "weaker" | "from_play":
                return self._ladder("To see what each level of skill gains", "random", "greedy")
            case "hider":
                return self._review("To try a limit that rewards no lead", each, {"win.at_limit": "draw"}, "stalling")
            case "standoff" if self.needs_hunger:
                return self._review("To review it with hunger", each, hunger(config), "seat", "strategy")
            case "standoff" | "stalls" | "draw_seeker" | "waiter" | "tail":
                return self._review("To review it with a limit on quiet turns", each, remedy(config), "strategy")
            case "forced_win" | "forced_capture":
                return self._review("To try a short first turn", each, {"turn.opening_steps": 1}, "seat")
            case "foregone" if (goal := min(config.win.captures)) > 1:
                return self._sweep("To try shorter races", self._races(goal), "--goal", "after_decided_share=..0.5")
            case "halfway" | "first_blood" | "drama":
                rule = {"house_rules.second_wind": "{when: turn_start, if: {behind_by: 1}, do: [extra_step]}"}
                return self._review("To try an extra step for whoever is behind", each, rule)
        return self._review("", each, {})

    @staticmethod
    def _races(goal: int) -> str:
        goals = sorted({min(max(round(goal * quarters / 4), 1), MAX_CAPTURES) for quarters in (1, 2, 3, 4)})
        return f"win.captures={','.join(map(str, goals))}"

    def _review(self, purpose: str, each: CheckResult, changes: Mapping[str, object], *also: str) -> NextStep:
        """A remedy that the game has already, or cannot have, gives way to a closer look."""
        sets = [f"{key}={value if isinstance(value, str) else json.dumps(value)}" for key, value in changes.items()]
        try:
            is_new = bool(differences(self.config, load(self.config, sets=sets)))
        except ConfigError:
            is_new = False
        if not is_new:
            return NextStep("To spend all the games on this question", self._command("review", "--ask", each.question))
        return NextStep(purpose, self._command("review", "--ask", ",".join([each.question, *also]), sets=sets))

    def _sweep(self, purpose: str, axis: str, *more: str) -> NextStep:
        return NextStep(purpose, self._command("sweep", "--vary", axis, *more))

    def _ladder(self, purpose: str, *bots: str) -> NextStep:
        return NextStep(purpose, self._command("ladder", bots=[*bots, self.club]))

    def _duel(self, thing: str) -> NextStep:
        club, usual = self.config.bots.get(self.club, BUILTIN_BOTS["club"]), BUILTIN_BOTS["club"]
        parts = {"kind": "club", "avoids": f"[{thing if re.fullmatch(r'[A-Za-z]+', thing) else json.dumps(thing)}]"}
        for name in ("training", "training_seed", "nodes"):
            if getattr(club, name) != getattr(usual, name):
                parts[name] = value_text(getattr(club, name))
        sets = [f"bots.avoider.{name}={value}" for name, value in parts.items()]
        return NextStep("To see how such games go", self._command("run", bots=["avoider", self.club], sets=sets))

    def _command(self, study: str, *words: str, bots: Sequence[str] = (), sets: Sequence[str] = ()) -> str:
        replaced = {_key(text) for text in sets}
        sets = [*(text for text in self.sets if _key(text) not in replaced), *sets]
        flags = [("--set", text) for text in sets] + [("--plugin", file) for file in self.plugins]
        if bots or {self.club} != set(self.config.run.bots):
            flags.append(("--bots", ",".join(bots or [self.club])))
        if self.tolerance != DEFAULT_TOLERANCE:
            flags.append(("--tolerance", str(self.tolerance)))
        return " ".join(map(for_shell, ["lbf", study, self.source, *words, *(word for flag in flags for word in flag)]))


def _key(assignment: str) -> str:
    return normalise(assignment.partition("=")[0])
