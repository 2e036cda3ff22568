"""The S4 paper's analyses, for any checkpoint, and the experiment that runs them all. See docs/reproduction.md."""
