"""This package chooses moves. Start reading at `engine.Engine`."""
