"""Games in progress. Each is saved after every move, so a reload or a restart keeps it."""

import copy
import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sim.bots.players import find_player
from sim.config import SEATS, Config, ConfigError
from sim.config.bots import USUAL_BOT
from sim.disk import read_json, write_text
from sim.engine.game import Game, IllegalAction
from sim.errors import RunError
from sim.play.hindsight import costliest_moves
from sim.play.questions import task
from sim.play.record import RECORD_FILE, append_game
from sim.play.saving import resumed, saved
from sim.play.seating import PERSON, seated
from sim.play.session import Session
from sim.report.grammar import capital
from sim.report.html.film import Camera
from sim.report.narration import Told
from sim.report.outcome_words import result_sentence
from sim.studio.engine_state import EngineState
from sim.studio.live.move_picks import picks
from sim.studio.pictures import fragment
from sim.studio.workspace import Workspace

Data = dict[str, Any]
_THINKING_SECONDS = 0.5  # after this, the page gets the moves so far and asks for more
_MOST_OPEN = 8


class LiveGames:
    def __init__(self, workspace: Workspace, engine: EngineState) -> None:
        self._workspace, self._engine = workspace, engine
        self._open: dict[str, Session] = {}
        self._lock = threading.RLock()

    def listed(self) -> list[Data]:
        """The latest first."""
        games = []
        for path in self._workspace.own("games").glob("*.json"):
            with suppress(ConfigError, KeyError, TypeError):
                data = read_json(self._workspace.own("games", path.name))
                games.append({"id": path.stem, "when": path.stat().st_mtime, **data["summary"]})
        return sorted(games, key=lambda game: -game["when"])

    def begin(self, config: Config, names: tuple[str, str]) -> str:
        players = seated(names, config, {})
        if all(players):
            raise ConfigError("One of the players must be a person. To watch bots, open a report.")
        for player in players:
            self._engine.need_trained(player, config)
        name = str(time.time_ns())
        self._save(name, Session(config, players, random.randrange(1_000_000)))
        return name

    def discard(self, name: str) -> None:
        with self._lock:
            self._open.pop(name, None)
            self._workspace.own("games", f"{name}.json").unlink(missing_ok=True)

    def show(self, name: str) -> Data:
        with self._session(name) as session:
            game, names = session.game, [player.name if player else "a person" for player in session.players.values()]
            said = session.log[-1].text if session.log else "The tiles are dealt. The players now place their fish."
            return _state(session) | {
                "name": session.config.name,
                "art": fragment("art", [session.config]),
                "table": fragment("game_table", session.config, names, game.layout),
                "frames": [Camera().still(game, said, len(session.log))],
                "log": [_entry(told) for told in session.log],
            }

    def play(self, name: str, played: int, action: str | None) -> Data:
        """A person's action, or with None some of the bots' and of chance. `played` guards against a stale page."""
        with self._session(name) as session:
            for player in session.players.values():
                self._engine.need_trained(player, session.config)
            if played != len(session.log):
                return {"is_stale": True}
            camera, frames, log, started = Camera(), [], [], time.monotonic()
            camera.still(session.game, "", played)
            try:
                for told in session.advance() if action is None else [session.act(action)]:
                    frames.append(camera.shot(session.game, told, len(session.log)))
                    log.append(_entry(told))
                    if time.monotonic() - started > _THINKING_SECONDS:
                        break
            except IllegalAction as error:
                raise ConfigError(str(error)) from None
            self._save(name, session)
            record = self._record(session) if log and session.game.outcome else ""
            return _state(session) | {"frames": frames, "log": log, "record": record}

    def hint(self, name: str, at_once: bool) -> Data:
        """`at_once` asks a bot that needs no training."""
        with self._session(name) as session:
            adviser = find_player(USUAL_BOT, session.config, {}) if at_once else session.adviser
        self._engine.need_trained(adviser, session.config)  # it waits for a moment, and must not hold up the moves
        with self._session(name) as session:
            asking = copy.copy(session)
            asking.adviser = adviser
            try:
                told = asking.hint()
            except IllegalAction as error:
                raise ConfigError(str(error)) from None
            return {"action": told.action, "text": f"{capital(adviser.name)} would play this: {told.text}"}

    def review(self, name: str) -> Data:
        with self._session(name) as session:
            asking = copy.copy(session)
        self._engine.need_trained(asking.adviser, asking.config)
        slips = [slip.sentence for slip in costliest_moves(asking)]
        opening = "The costliest moves, by master's estimate:" if slips else "Master finds no move that cost much."
        return {"sentences": [opening, *slips]}

    def undo(self, name: str) -> Data:
        with self._session(name) as session:
            if not session.game.outcome:
                session.undo()
                self._save(name, session)
            return self.show(name)

    @contextmanager
    def _session(self, name: str) -> Iterator[Session]:
        self._engine.need_bots()
        with self._lock:
            if name not in self._open:
                data = read_json(self._workspace.own("games", f"{name}.json"))
                if not isinstance(data, dict):
                    raise ConfigError("This game is no longer here.")
                self._open = dict(list(self._open.items())[-_MOST_OPEN:]) | {name: resumed(data.get("game"))}
            yield self._open[name]

    def _record(self, session: Session) -> str:
        try:
            number = append_game(self._workspace.path(RECORD_FILE), session)
        except (ConfigError, RunError) as error:
            return self._workspace.survey().shortened(f"This game could not be recorded as a playtest. {error}")
        return f"This is recorded as game {number} of {RECORD_FILE}, which the study of your own games reads."

    def _save(self, name: str, session: Session) -> None:
        game, path = session.game, self._workspace.own("games", f"{name}.json")
        summary = {
            "name": session.config.name,
            "players": [player.name if player else PERSON for player in session.players.values()],
            "status": result_sentence(game) if game.outcome else f"Turn {game.turn}" if game.turn else "Set-up",
            "is_over": bool(game.outcome),
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps({"summary": summary, "game": saved(session)}))


def _entry(told: Told) -> Data:
    return {"seat": told.seat, "text": told.text}


def _state(session: Session) -> Data:
    game = session.game
    return {
        "played": len(session.log),
        "task": _task(session, game),
        "seat": session.waits_for,
        "is_over": bool(game.outcome),
        "can_undo": session.can_undo and not game.outcome,
        "moves": [{"action": action, "picks": picks(action)} for action in session.legal_actions()],
    }


def _task(session: Session, game: Game) -> str:
    if game.outcome:
        return result_sentence(game)
    if session.waits_for:
        who = "Your move" if any(session.players.values()) else f"{capital(session.waits_for)} player"
        return f"{who}: {task(game)}."
    player = session.players.get(game.to_move) if game.to_move in SEATS else None
    return f"{capital(player.name)} is thinking." if player else "A token is drawn."
