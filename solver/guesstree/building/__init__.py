"""This package builds whole trees, tables of openers and records of proofs, from any planner."""
