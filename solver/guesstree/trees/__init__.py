"""The tree: its file, its text forms, the referee, and trees side by side."""
