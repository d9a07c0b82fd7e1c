"""This package reads a played game from clues, share texts, chats and logs."""
