"""The exact search. docs/search.md tells it from the top, with the reason for every cut.

`searcher` is the way in from Python. It drives the compiled kernels in `kernels`.
"""
