"""What a request must pass before the service reads or judges it."""

import asyncio
import secrets
import traceback
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from callasr.progress import log

MAX_UPLOAD_BYTES = 16_000_000
MAX_WAITING = 48  # a whole class may answer at once
RETRY_SOON = {"Retry-After": "2"}
_SECONDS_TO_UPLOAD = 30
_PRIVATE = {
    "Content-Security-Policy": "default-src 'self'; media-src blob:; img-src data: blob:; base-uri 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise HTTPException(413, f"the upload is too large: the limit is {MAX_UPLOAD_BYTES // 10**6} MB.")


def _limited(receive: Receive) -> Receive:
    """Count what arrives, since a sender need not declare it, and let no stalled upload keep its place."""
    deadline = asyncio.get_running_loop().time() + _SECONDS_TO_UPLOAD
    size = 0

    async def limited() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408, f"the upload took more than {_SECONDS_TO_UPLOAD} seconds.") from None
        if message["type"] == "http.disconnect":  # a learner who closes the page is no failure to log
            raise HTTPException(400, "the upload broke off.")
        size += len(message.get("body", b""))
        _check_size(size)
        return message

    return limited


class Gate:
    """ASGI middleware that checks the caller, the upload's size and the length of the queue."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token
        self._waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_PRIVATE)
            await send(message)

        try:
            self._check_caller(scope)
            if scope["method"] == "POST":
                await self._admit(scope, receive, send_privately)
            else:
                await self._app(scope, receive, send_privately)
        except HTTPException as refusal:
            reply = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await reply(scope, receive, send_privately)
        except Exception as error:
            # The error's message could quote a learner, so only its place in the code is logged.
            log.error("%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error).__name__)
            await JSONResponse({"detail": "callasr failed. Its log says where."}, 500)(scope, receive, send_privately)

    def _check_caller(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        if self._token is None:
            # Otherwise any website could reach this service by pointing a name of its own at 127.0.0.1.
            host = headers.get("host", "")
            if not (is_loopback(host) or is_loopback(host.rpartition(":")[0])):
                raise HTTPException(403, "without a token, this service answers only as localhost or 127.0.0.1.")
        elif scope["path"].startswith("/v1/"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode(), self._token.encode()):
                message = "the token is missing or wrong. Send the header 'Authorization: Bearer TOKEN'."
                raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        _check_size(int(Headers(scope=scope).get("content-length", 0)))
        if self._waiting >= MAX_WAITING:
            raise HTTPException(503, "the service is busy. Try again in a moment.", RETRY_SOON)
        self._waiting += 1
        try:
            await self._app(scope, _limited(receive), send)
        finally:
            self._waiting -= 1
