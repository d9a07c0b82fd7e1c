"""What a player does: set a game up, get advice, practise, and have a game reviewed."""
