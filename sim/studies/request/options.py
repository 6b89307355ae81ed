"""Where a study is played and kept, and in which formats. None of this changes a result."""

from dataclasses import dataclass
from typing import Annotated

from sim.config.limits import MAX_JOBS
from sim.studies.request.form import Flag, Form


@dataclass(frozen=True, kw_only=True)
class OutputOptions(Form):
    jobs: Annotated[
        int | None, Flag("--jobs", "whole", "Processes to play in. Default: all cores.", "N", limits=(1, MAX_JOBS))
    ] = None
    scheduler: Annotated[str | None, Flag("--scheduler", "text", "Play on this Dask cluster.", "ADDRESS")] = None
    out: Annotated[str | None, Flag("--out", "path", "The run's folder. Default: one in reports/.", "DIR")] = None
    force: Annotated[bool, Flag("--force", "switch", "Replace another run that is in the folder.")] = False


@dataclass(frozen=True, kw_only=True)
class Formats(Form):
    decimal_comma: Annotated[bool, Flag("--decimal-comma", "switch", "CSV with ; between cells and , in numbers.")] = (
        False
    )
    xlsx: Annotated[bool, Flag("--xlsx", "switch", "Add the detailed tables to the workbook.")] = False
