"""The largest game that a config may describe. The engine's records are sized from these."""

MAX_SIDE = 26
MAX_COUNT = 99  # of any figure or token
MAX_CAPTURES = 999
MAX_TOKEN_KINDS = 16
MAX_EFFECTS = 8
MAX_SPACE_KINDS = 8  # invented ones
MAX_HOUSE_RULES = 16
MAX_MARKS = 4
MAX_WORTH = 9  # of a size or a mark
DIE_FACES = 6
MAX_STEPS = 20
MAX_TURNS = 10_000
MAX_TILES = 1_000  # dealt and spare together
MAX_VARIANTS = 5_000
MAX_PILES = 25_000  # that `lbf mixes` maps; its page holds figures for each
MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1
MAX_JOBS = 1_024
MAX_NODES = 10_000_000
MAX_TRAINING = 50
MAX_WEIGHT = 1_000
SECONDS_PER_TURN = 0.1, 3_600
MAX_FILE_BYTES = 1_000_000  # also with aliases expanded
MAX_FILE_VALUES = 100_000
MAX_DEPTH = 20  # of nesting, and of `extends` and `modules`
MAX_MODULES = 32  # in one list
MAX_NAMES = 2_000  # of tiles, tokens and bots in one file
MAX_NAME_LENGTH = 60  # of a tile, token or bot

DEFAULT_GAME = "retail"  # wherever none is named, and what a variant is described against
DEFAULT_GAMES = 10_000
SPACE_MM, SPACE_MM_RANGE = 30, (15, 60)  # the side of a space in a printed kit
TRAINING_POSITIONS = 3_600_000  # that each member of a club weighs when it studies a variant
