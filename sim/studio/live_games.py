"""Games in progress. Each is saved after every move, so a reload or a restart keeps it."""

import copy
import json
import random
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sim.bots.players import find_player
from sim.config import Config, ConfigError
from sim.config.bots import USUAL_BOT
from sim.disk import read_json, write_text
from sim.engine.game import IllegalAction
from sim.errors import RunError
from sim.play.costly_moves import costliest_moves
from sim.play.record import RECORD_FILE, earlier_endings, find_record, record_game
from sim.play.saving import resumed, saved
from sim.play.seats import PERSON, seated
from sim.play.session import Session
from sim.report.grammar import capital
from sim.report.html.replay_frames import FrameMaker
from sim.studio.engine_state import EngineState
from sim.studio.fragments import fragment
from sim.studio.game_view import costly_move_view, log_entry, player_names, result, state_view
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
        try:
            find_record(self._workspace.path(RECORD_FILE), config)
        except ConfigError as error:
            raise ConfigError(self._workspace.index().shortened(f"The game could not be kept. {error}")) from None
        for player in players:
            self._engine.need_trained(player, config)
        name = uuid.uuid4().hex
        self._save(name, Session(config, players, random.randrange(1_000_000)))
        return name

    def again(self, name: str) -> str:
        """A new deal with the same rules, and the same players in the same seats."""
        with self._session(name) as session:
            first, second = (player.name if player else PERSON for player in session.players.values())
        return self.begin(session.config, (first, second))

    def discard(self, name: str) -> None:
        with self._lock:
            self._open.pop(name, None)
            self._workspace.own("games", f"{name}.json").unlink(missing_ok=True)

    def show(self, name: str) -> Data:
        with self._session(name) as session:
            game, names = session.game, player_names(session)
            said = session.log[-1].text if session.log else "The tiles are dealt. The players now place their fish."
            return state_view(session) | {
                "name": session.config.name,
                "art": fragment("art", [session.config]),
                "table": fragment("game_table", session.config, names, game.layout),
                "frames": [FrameMaker().position_frame(game, said, len(session.log))],
                "log": [log_entry(told) for told in session.log],
                "record": self._record(name, session, is_retry=True) if self._read(name).get("is_unrecorded") else "",
            }

    def play(self, name: str, played: int, action: str | None) -> Data:
        """A person's action, or with None some of the bots' and of chance. `played` guards against a stale page."""
        with self._session(name) as session:
            for player in session.players.values():
                self._engine.need_trained(player, session.config)
            if played != len(session.log):
                return {"is_stale": True}
            frame_maker, frames, log, started = FrameMaker(), [], [], time.monotonic()
            frame_maker.position_frame(session.game, "", played)
            try:
                for told in session.advance() if action is None else [session.act(action)]:
                    frames.append(frame_maker.action_frame(session.game, told, len(session.log)))
                    log.append(log_entry(told))
                    if time.monotonic() - started > _THINKING_SECONDS:
                        break
            except IllegalAction as error:
                raise ConfigError(str(error)) from None
            if log:
                self._save(name, session, is_unrecorded=bool(session.game.outcome))
            record = self._record(name, session) if log and session.game.outcome else ""
            return state_view(session) | {"frames": frames, "log": log, "record": record}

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
        return {"moves": [costly_move_view(move, asking) for move in costliest_moves(asking)]}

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
            # The file is the game: another studio may have moved in it, or a move here may not have been saved.
            stored, session = self._read(name).get("game"), self._open.get(name)
            actions = stored.get("actions") if isinstance(stored, dict) else None
            if session is None or actions != [told.action for told in session.log]:
                self._open = dict(list(self._open.items())[-_MOST_OPEN:]) | {name: resumed(stored)}
            yield self._open[name]

    def _read(self, name: str) -> Data:
        data = read_json(self._workspace.own("games", f"{name}.json"))
        if not isinstance(data, dict):
            raise ConfigError("This game is no longer here.")
        return data

    def _record(self, name: str, session: Session, is_retry: bool = False) -> str:
        index = self._workspace.index()
        try:
            asked = self._workspace.path(RECORD_FILE)
            # The studio may have been stopped between recording the game and noting that.
            found = earlier_endings(asked, session) if is_retry else []
            path, number, obstacle = found[0] if found else record_game(asked, session)
        except ConfigError as error:
            return index.shortened(f"This game is not recorded yet. {error} Open it here again to record it.")
        with suppress(RunError):
            self._save(name, session)
        told = f"This is recorded as game {number} of {path.name}, which the study of your own games reads."
        return index.shortened(f"{obstacle} {told}".strip())

    def _save(self, name: str, session: Session, is_unrecorded: bool = False) -> None:
        game, path = session.game, self._workspace.own("games", f"{name}.json")
        summary = {
            "name": session.config.name,
            "players": [player.name if player else PERSON for player in session.players.values()],
            "status": result(session) if game.outcome else f"Turn {game.turn}" if game.turn else "Set-up",
            "is_over": bool(game.outcome) and not is_unrecorded,  # the list clears those without asking
        }
        path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps({"summary": summary, "game": saved(session), "is_unrecorded": is_unrecorded}))
