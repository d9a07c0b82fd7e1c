"""Read a game from a screenshot. All but `decoding.py` needs only numpy, as in the browser."""
