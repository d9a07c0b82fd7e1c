"""The tree: its file, its text forms, the referee, and how one is grown."""
