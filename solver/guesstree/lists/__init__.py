"""Word lists: those built in, those in people's files, and those in memory."""
