"""One self-contained HTML page for a comparison: scores, plots, and the worst outputs with their word links."""

from hf_s4.scoring.report.page import Report

__all__ = ["Report"]
