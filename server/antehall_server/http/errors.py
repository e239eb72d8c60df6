"""How the HTTP API says no."""

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from antehall_engine.rejection import Rejected
from antehall_server.protocol.languages import translate_message

_MAX_LANGUAGE_LENGTH = 40


def error_response(status: int, refusal: Rejected) -> Response:
    return _ErrorResponse(status, refusal)


def language_of(connection: HTTPConnection) -> str:
    """What a request or a socket asks for with `?lang=`."""
    return connection.query_params.get("lang", "")[:_MAX_LANGUAGE_LENGTH]


class _ErrorResponse(JSONResponse):
    """Is worded as it is sent, so that no route need think of the request's language."""

    def __init__(self, status: int, refusal: Rejected) -> None:
        super().__init__(None, status, {"Retry-After": "1"} if status in (429, 503) else None)
        self._refusal = refusal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        message = translate_message(self._refusal.message, language_of(HTTPConnection(scope)))
        self.body = self.render({"code": self._refusal.code, "message": message})
        self.headers["Content-Length"] = str(len(self.body))
        await super().__call__(scope, receive, send)
