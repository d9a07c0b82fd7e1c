"""Advice for a player: lookup with a live fallback, review and practice."""
