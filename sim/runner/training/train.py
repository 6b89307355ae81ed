"""Training a club, a member on each worker. The result does not depend on the workers, nor on any stop."""

from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sim.bots.network.training_loop import ROUNDS, TrainingJob, all_inputs, blank_weights, train_member, weights_of
from sim.bots.network.weights import MEMBERS, DamagedNetworks, Ensemble, Exam, NetworkWeights, pack, unpack
from sim.bots.players import Player
from sim.config import BUILTIN_BOTS
from sim.config.bots import CLUB, USUAL_BOT
from sim.disk import write_bytes
from sim.engine.codes import NEITHER
from sim.engine.compiled.bits import WORD_BITS
from sim.engine.compiled.streams import stream_key
from sim.runner.match import Chunk, Match
from sim.runner.training.schedule import Schedule
from sim.runner.warmup import warm_up_training
from sim.runner.workers.pool import Pool

_EXTENSION = 3  # a club that fails its last check trains on, this many times as long again
_POSITIONS_AN_EXAM_GAME = 50_000  # so that the checks take a small share of the time
_LAST_EXAM_TIMES = 8
_FEWEST_EXAM_GAMES, _MOST_EXAM_GAMES = 12, 125
_MOST_EXAM_VARIANTS = 4
_WORTH_WORKERS = 500_000  # positions of a member


def train(
    schedule: Schedule, start: Ensemble | None, pool: Pool, progress: Callable[[float], None], checkpoints: Path
) -> Ensemble:
    """Each finished member is kept in a file whose name begins with `checkpoints`, so that it outlasts a stop."""
    inputs = all_inputs(schedule.variants)
    first = (
        weights_of(start, inputs) if start else [blank_weights(len(inputs), schedule.seed, n) for n in range(MEMBERS)]
    )
    run = partial(_train_members, schedule, pool, progress, checkpoints)
    rounds = [Ensemble.of(inputs, members) for members in run(first, schedule.positions)]
    done = [schedule.positions * number // ROUNDS for number in range(ROUNDS + 1)]
    exams = _examine(schedule, [start, *rounds], done, pool) if start else []
    if exams and not exams[-1].is_passed:
        more = _EXTENSION * schedule.positions
        rounds = [Ensemble.of(inputs, members) for members in run(weights_of(rounds[-1], inputs), more)]
        exams += _examine(schedule, rounds, [done[-1] + _EXTENSION * each for each in done[1:]], pool)
    for file in checkpoints.parent.glob(f"{checkpoints.name}-*"):
        file.unlink(missing_ok=True)
    return replace(rounds[-1], exams=tuple(exams), variants=len(schedule.variants))


def _train_members(
    schedule: Schedule,
    pool: Pool,
    progress: Callable[[float], None],
    checkpoints: Path,
    first: Sequence[NetworkWeights],
    positions: int,
) -> list[tuple[NetworkWeights, ...]]:
    """For each round, every member's weights."""
    files = [checkpoints.with_name(f"{checkpoints.name}-{positions}-{member}") for member in range(MEMBERS)]
    trained = {member: rounds for member, file in enumerate(files) if (rounds := _resumed(file))}
    left = [member for member in range(MEMBERS) if member not in trained]
    keys = (stream_key(schedule.seed, f"{positions} positions", f"member {each} of {schedule.id}") for each in left)
    jobs = [
        TrainingJob(schedule.variants, first[member], key, positions, schedule.rates, schedule.quiet_discount)
        for member, key in zip(left, keys, strict=True)
    ]
    progress(len(trained) / MEMBERS)
    with closing(pool.each(_train_member, jobs, alone=positions < _WORTH_WORKERS)) as results:
        for number, rounds in results:
            trained[left[number]] = rounds
            arrays = {f"{name} {at}": each for at, it in enumerate(rounds) for name, each in it._asdict().items()}
            write_bytes(files[left[number]], pack({}, arrays))
            progress(len(trained) / MEMBERS)
    return list(zip(*(trained[member] for member in range(MEMBERS)), strict=True))


def _train_member(job: TrainingJob) -> list[NetworkWeights]:
    warm_up_training()
    return train_member(job)


def _resumed(file: Path) -> list[NetworkWeights] | None:
    with suppress(OSError, DamagedNetworks, KeyError):
        _, arrays = unpack(file.read_bytes())
        return [NetworkWeights(*(arrays[f"{name} {at}"] for name in NetworkWeights._fields)) for at in range(ROUNDS)]
    return None


def _examine(schedule: Schedule, clubs: Sequence[Ensemble], positions: Sequence[int], pool: Pool) -> list[Exam]:
    """Each club, which has weighed so many positions, plays `tactician` from both seats. The last plays the most."""
    variants, examiner = schedule.variants[:_MOST_EXAM_VARIANTS], Player(USUAL_BOT, BUILTIN_BOTS[USUAL_BOT])
    words = max(-(-variant.board.width * variant.board.height // WORD_BITS) for variant in variants)
    games = max(min(schedule.positions // _POSITIONS_AN_EXAM_GAME, _MOST_EXAM_GAMES) // words, _FEWEST_EXAM_GAMES)
    chunks, seated = [], {}
    for number, ensemble in enumerate(clubs):
        club = Player(CLUB, BUILTIN_BOTS[CLUB], ensemble=ensemble)
        each = games * (_LAST_EXAM_TIMES if ensemble is clubs[-1] else 1) // (2 * len(variants))
        for variant in variants:
            for seat, pair in enumerate(((club, examiner), (examiner, club))):
                chunks.append(Chunk(Match(variant, pair, schedule.seed, f"exam {positions[number]}"), range(each)))
                seated[chunks[-1].match.key] = number, seat
    exams = [Exam(each, 0, 0, 0) for each in positions]
    with closing(pool.play(chunks)) as results:
        for played in results:
            (number, seat), winners = seated[played.key], played.tallies["winner"]
            exam, wins, draws = exams[number], int((winners == seat).sum()), int((winners == NEITHER).sum())
            exams[number] = Exam(exam.positions, exam.games + len(winners), exam.wins + wins, exam.draws + draws)
    return exams
