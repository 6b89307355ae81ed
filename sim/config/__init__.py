"""From YAML files, flags and Python values to a checked, frozen Config."""

from sim.config.bots import BUILTIN_BOTS, BotSpec, Weights
from sim.config.checks.advice import notes
from sim.config.checks.board import check_deal
from sim.config.dealing import Dealing
from sim.config.effects import EFFECTS
from sim.config.errors import ConfigError
from sim.config.export import differences, rules_dict, settings, to_dict, value_of, value_text
from sim.config.loading import as_config, change, from_dict, load, load_builtin, with_deal
from sim.config.model import CURRENTS, SEATS, SIZES, SPACES, Board, Config, Face, PerSeat, Placed, Scalar
from sim.config.reading.files import builtin_names
from sim.config.reading.numbers import number, whole_number
from sim.config.spelling import normalise, suggest
from sim.config.tiling import board_rows, layout_text, parse_layout, turned
from sim.config.vary import Axis, parse_vary
from sim.config.writing import starter, to_yaml

__all__ = [
    "BUILTIN_BOTS",
    "CURRENTS",
    "EFFECTS",
    "SEATS",
    "SIZES",
    "SPACES",
    "Axis",
    "Board",
    "BotSpec",
    "Config",
    "ConfigError",
    "Dealing",
    "Face",
    "PerSeat",
    "Placed",
    "Scalar",
    "Weights",
    "as_config",
    "board_rows",
    "builtin_names",
    "change",
    "check_deal",
    "differences",
    "from_dict",
    "layout_text",
    "load",
    "load_builtin",
    "normalise",
    "notes",
    "number",
    "parse_layout",
    "parse_vary",
    "rules_dict",
    "settings",
    "starter",
    "suggest",
    "to_dict",
    "to_yaml",
    "turned",
    "value_of",
    "value_text",
    "whole_number",
    "with_deal",
]
