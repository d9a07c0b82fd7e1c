"""This package finds the move on several boards."""
