"""Proven-optimal strategy trees and instant advice for Wordle-style puzzles."""

__version__ = "1.0.0"
