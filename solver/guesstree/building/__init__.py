"""Whole trees, tables of openers and records of proofs, from any planner."""
