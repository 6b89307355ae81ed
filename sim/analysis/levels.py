"""Telling a setting's values apart without pandas, which drops null and takes 1, 1.0 and true for one value."""

import math
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd


def as_level(value: Any) -> Any:
    """The value as a config holds it, also after a table has made a blank of null or 4.0 of 4."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is pd.NA or (isinstance(value, float) and math.isnan(value)):
        return None
    return int(value) if isinstance(value, float) and value.is_integer() else value


def level_key(value: Any) -> Hashable:
    """Equal for equal values only: null, "null", 1, "1" and true all differ. Lists and mappings have one too."""
    if isinstance(value, Mapping):
        return "mapping", frozenset((level_key(key), level_key(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return "list", *map(level_key, value)
    level = as_level(value)
    return type(level).__name__, level
