"""A report with no study behind it."""

from sim.report.document import Report
from sim.report.results import Column, Results


def bare_report(featured, question="Q", answer=("A",), **fields):
    fields.setdefault("results", Results([Column("variant", "Variant", ["only"])]))
    return Report(question=question, answer=answer, featured=featured, **fields)
