"""Whom the studio answers: only pages that it served itself, to someone who knows this launch's token.

The token is the first part of every address. A cookie would not do, since a browser sends it to every port of the
machine, and so to other users' servers.
"""

import hmac
import secrets

from flask import Request

HOST = "127.0.0.1"


class Auth:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self._ticket: str | None = None

    def new_ticket(self) -> str:
        """Good for one visit. It goes on the browser's command line, which other users of the machine can read."""
        self._ticket = secrets.token_urlsafe(24)
        return self._ticket

    def takes_ticket(self, ticket: str) -> bool:
        if is_good := _same(ticket, self._ticket):
            self._ticket = None
        return is_good

    def key_for(self, page: str) -> str:
        """Opens one page of the folder and nothing else, so that a script in that page never learns the token."""
        return hmac.digest(self.token.encode(), page.encode(errors="replace"), "sha256").hex()[:32]

    def takes_key(self, key: str, page: str) -> bool:
        return _same(key, self.key_for(page))

    def takes_token(self, token: str) -> bool:
        return _same(token, self.token)


def origin_error(request: Request) -> str | None:
    """Why a request cannot have come from the studio's own page, whatever it knows."""
    port, host = request.environ["SERVER_PORT"], request.headers.get("Host", "")
    if host not in (f"{HOST}:{port}", f"localhost:{port}"):
        return f"The studio answers only to the name {HOST}."
    is_safe = request.method in ("GET", "HEAD")
    if request.headers.get("Origin", f"http://{host}" if is_safe else None) != f"http://{host}":
        return "The studio does not answer other sites."
    return None


def _same(given: str, secret: str | None) -> bool:
    return secret is not None and hmac.compare_digest(given.encode(errors="replace"), secret.encode())
