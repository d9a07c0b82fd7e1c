"""This package lets a player set a game up, get advice and practise."""
