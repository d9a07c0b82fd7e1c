"""From options and saved defaults to a game. `resolve.set_up` is the one way."""
