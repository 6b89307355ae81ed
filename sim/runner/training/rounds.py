"""Training a club, a round of lessons at a time. The result does not depend on the workers, nor on any stop."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path

from sim.bots.learning.brains import MEMBERS, Brains, DamagedBrains, Exam, Weave, pack, unpack
from sim.bots.learning.lessons import Lesson, all_inputs, blank_weights, in_integers, take_lesson, weights_of
from sim.bots.players import Player
from sim.config import BUILTIN_BOTS
from sim.disk import write_bytes
from sim.engine.codes import NEITHER
from sim.engine.compiled.bits import WORD_BITS
from sim.engine.compiled.streams import stream_key
from sim.runner.match import Chunk, Match
from sim.runner.training.course import ROUNDS, Course
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

EXAMINER = "tactician"
_POSITIONS_AN_EXAM_GAME = 50_000  # so that exams take a small share of the time
_LAST_EXAM_TIMES = 4
_FEWEST_EXAM_GAMES = 16
_MOST_EXAM_GAMES = 1_000
_MOST_EXAM_VARIANTS = 4
_WORTH_WORKERS = 1_000_000  # positions in a round


def train(course: Course, start: Brains | None, pool: Pool, progress: Callable[[float], None], notes: Path) -> Brains:
    """Each finished round is kept in the file `notes`, from which a stopped training goes on."""
    inputs = all_inputs(course.variants)
    done, members, exams = _resumed(notes) or (0, _first_weights(course, inputs, start), [])
    positions = course.positions // ROUNDS
    if not exams:
        exams = [_examine(course, in_integers(inputs, members), 0, pool)]
    for number in range(done, ROUNDS):
        lessons = [
            Lesson(course.variants, weights, key, positions, course.rates(number), course.tedium)
            for member, weights in enumerate(members)
            for key in [stream_key(course.seed, f"round {number}", f"member {member} of {course.id}")]
        ]
        progress(number / ROUNDS)
        with closing(pool.each(_take_lesson, lessons, alone=positions * MEMBERS < _WORTH_WORKERS)) as results:
            for count, (member, weights) in enumerate(results, 1):
                members[member] = weights
                progress((number + count / (MEMBERS + 1)) / ROUNDS)
        exams.append(_examine(course, in_integers(inputs, members), number + 1, pool))
        arrays = {f"{name} {member}": each for member, it in enumerate(members) for name, each in it._asdict().items()}
        write_bytes(notes, pack({"done": number + 1, "exams": [asdict(exam) for exam in exams]}, arrays))
    progress(1)
    return replace(in_integers(inputs, members), exams=tuple(exams), variants=len(course.variants))


def _take_lesson(lesson: Lesson) -> Weave:
    warm_up_training()
    return take_lesson(lesson)


def _first_weights(course: Course, inputs: tuple[str, ...], start: Brains | None) -> list[Weave]:
    if start:
        return weights_of(start, inputs)
    return [blank_weights(len(inputs), course.seed, member) for member in range(MEMBERS)]


def _resumed(notes: Path) -> tuple[int, list[Weave], list[Exam]] | None:
    with suppress(OSError, DamagedBrains, KeyError, TypeError):
        facts, arrays = unpack(notes.read_bytes())
        members = [Weave(*(arrays[f"{name} {member}"] for name in Weave._fields)) for member in range(MEMBERS)]
        return facts["done"], members, [Exam(**exam) for exam in facts["exams"]]
    return None


def _examine(course: Course, brains: Brains, rounds: int, pool: Pool) -> Exam:
    club, examiner = Player("club", BUILTIN_BOTS["club"], brains=brains), Player(EXAMINER, BUILTIN_BOTS[EXAMINER])
    variants = course.variants[:_MOST_EXAM_VARIANTS]
    words = max(-(-variant.board.width * variant.board.height // WORD_BITS) for variant in variants)
    games = course.positions // _POSITIONS_AN_EXAM_GAME * (_LAST_EXAM_TIMES if rounds == ROUNDS else 1)
    each = max(min(games, _MOST_EXAM_GAMES) // words, _FEWEST_EXAM_GAMES) // (2 * len(variants))
    seats = {
        Match(variant, pair, course.seed, f"exam {rounds}"): seat
        for variant in variants
        for seat, pair in enumerate(((club, examiner), (examiner, club)))
    }
    seat_by_key = {match.key: seat for match, seat in seats.items()}
    wins = draws = 0
    with closing(pool.play([Chunk(match, range(each)) for match in seats])) as results:
        for played in results:
            wins += int((played.tallies["winner"] == seat_by_key[played.key]).sum())
            draws += int((played.tallies["winner"] == NEITHER).sum())
    return Exam(course.positions // ROUNDS * rounds, each * len(seats), wins, draws)
