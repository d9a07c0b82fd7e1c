"""What chooses a move. Start reading at `engine.Engine`."""
