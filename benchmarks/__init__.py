"""The benchmark. docs/figures.md has its results and their method."""
