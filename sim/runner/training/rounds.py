"""Training a club, a round of lessons at a time. The result does not depend on the workers, nor on any stop."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

from sim.bots.network.training_loop import Lesson, all_inputs, blank_weights, in_integers, take_lesson, weights_of
from sim.bots.network.weights import MEMBERS, DamagedNetworks, Ensemble, Exam, NetworkWeights, pack, unpack
from sim.bots.players import Player
from sim.config import BUILTIN_BOTS
from sim.disk import write_bytes
from sim.engine.codes import NEITHER
from sim.engine.compiled.bits import WORD_BITS
from sim.engine.compiled.streams import stream_key
from sim.runner.match import Chunk, Match
from sim.runner.training.schedule import ROUNDS, Schedule
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

EXAMINER = "tactician"
_POSITIONS_AN_EXAM_GAME = 50_000  # so that exams take a small share of the time
_LAST_EXAM_TIMES = 4
_FEWEST_EXAM_GAMES = 16
_MOST_EXAM_GAMES = 1_000
_MOST_EXAM_VARIANTS = 4
_WORTH_WORKERS = 1_000_000  # positions in a round


def train(
    schedule: Schedule, start: Ensemble | None, pool: Pool, progress: Callable[[float], None], notes: Path
) -> Ensemble:
    """Each finished round is kept in the file `notes`, from which a stopped training goes on."""
    inputs = all_inputs(schedule.variants)
    done, members, exams = _resumed(notes) or (0, _first_weights(schedule, inputs, start), [])
    positions = schedule.positions // ROUNDS
    if not exams:
        exams = [_examine(schedule, in_integers(inputs, members), 0, pool)]
    for number in range(done, ROUNDS):
        lessons = [
            Lesson(schedule.variants, weights, key, positions, schedule.rates(number), schedule.quiet_discount)
            for member, weights in enumerate(members)
            for key in [stream_key(schedule.seed, f"round {number}", f"member {member} of {schedule.id}")]
        ]
        progress(number / ROUNDS)
        with closing(pool.each(_take_lesson, lessons, alone=positions * MEMBERS < _WORTH_WORKERS)) as results:
            for count, (member, weights) in enumerate(results, 1):
                members[member] = weights
                progress((number + count / (MEMBERS + 1)) / ROUNDS)
        exams.append(_examine(schedule, in_integers(inputs, members), number + 1, pool))
        arrays = {f"{name} {member}": each for member, it in enumerate(members) for name, each in it._asdict().items()}
        write_bytes(notes, pack({"done": number + 1, "exams": [asdict(exam) for exam in exams]}, arrays))
    progress(1)
    return replace(in_integers(inputs, members), exams=tuple(exams), variants=len(schedule.variants))


def _take_lesson(lesson: Lesson) -> NetworkWeights:
    warm_up_training()
    return take_lesson(lesson)


def _first_weights(schedule: Schedule, inputs: tuple[str, ...], start: Ensemble | None) -> list[NetworkWeights]:
    if start:
        return weights_of(start, inputs)
    return [blank_weights(len(inputs), schedule.seed, member) for member in range(MEMBERS)]


def _resumed(notes: Path) -> tuple[int, list[NetworkWeights], list[Exam]] | None:
    with suppress(OSError, DamagedNetworks, KeyError, TypeError):
        facts, arrays = unpack(notes.read_bytes())
        members = [
            NetworkWeights(*(arrays[f"{name} {member}"] for name in NetworkWeights._fields))
            for member in range(MEMBERS)
        ]
        return facts["done"], members, [Exam(**exam) for exam in facts["exams"]]
    return None


def _examine(schedule: Schedule, ensemble: Ensemble, rounds: int, pool: Pool) -> Exam:
    club, examiner = Player("club", BUILTIN_BOTS["club"], ensemble=ensemble), Player(EXAMINER, BUILTIN_BOTS[EXAMINER])
    variants = schedule.variants[:_MOST_EXAM_VARIANTS]
    words = max(-(-variant.board.width * variant.board.height // WORD_BITS) for variant in variants)
    games = schedule.positions // _POSITIONS_AN_EXAM_GAME * (_LAST_EXAM_TIMES if rounds == ROUNDS else 1)
    each = max(min(games, _MOST_EXAM_GAMES) // words, _FEWEST_EXAM_GAMES) // (2 * len(variants))
    seats = {
        Match(variant, pair, schedule.seed, f"exam {rounds}"): seat
        for variant in variants
        for seat, pair in enumerate(((club, examiner), (examiner, club)))
    }
    seat_by_key = {match.key: seat for match, seat in seats.items()}
    wins = draws = 0
    with closing(pool.play([Chunk(match, range(each)) for match in seats])) as results:
        for played in results:
            wins += int((played.tallies["winner"] == seat_by_key[played.key]).sum())
            draws += int((played.tallies["winner"] == NEITHER).sum())
    return Exam(schedule.positions // ROUNDS * rounds, each * len(seats), wins, draws)
