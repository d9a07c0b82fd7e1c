"""This package stores trees, reads and writes them as text, checks them and compares them."""
