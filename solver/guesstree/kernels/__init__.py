"""The compiled half of the search. Start reading at `solve`."""
