"""This package values guesses, and reviews games one at a time or in bulk."""
