"""This package lets a player set a game up, get advice, practise, and have a game reviewed."""
