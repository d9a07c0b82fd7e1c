"""A practice game's token tells its word to any service with the secret, and to nobody else."""

import hmac
import secrets

from guesstree.errors import BadInput
from guesstree.rules.game import Game

#: The environment variable that gives copies of the service the same secret.
SECRET_VARIABLE = "GUESSTREE_SECRET"


class Tokens:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def new(self, game: Game) -> str:
        return self._signed(secrets.token_hex(8), game)

    def seed(self, token: str, game: Game) -> int:
        """Return the seed of the hidden word. A token for another game or secret is refused."""
        nonce = token.partition("-")[0]
        if not hmac.compare_digest(token.encode(), self._signed(nonce, game).encode()):
            raise BadInput(
                "this practice game is from other settings, or from before the service "
                "restarted. Start a new one."
            )
        return int(self._digest("seed", token), 16)

    def _signed(self, nonce: str, game: Game) -> str:
        return f"{nonce}-{self._digest('signature', game.digest, nonce)}"

    def _digest(self, *parts: str) -> str:
        return hmac.new(self._secret, " ".join(parts).encode(), "sha256").hexdigest()[:16]
