"""The service's routes."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader

from callasr.errors import InputError, KaldiError
from callasr.server import catalogue, schema
from callasr.server.courses import Courses
from callasr.server.gate import MAX_UPLOAD_BYTES, RETRY_SOON, Gate
from callasr.server.lanes import MAX_SECONDS, Lanes
from callasr.server.submission import read_submission, request_body

_STATIC = Path(__file__).parent / "static"
_REFUSALS = {
    400: "The body is not a well-formed form.",
    401: "The service has a token, and the request does not carry it.",
    408: "The upload stalled.",
    413: f"The upload is over {MAX_UPLOAD_BYTES // 10**6} MB.",
    422: "A field is missing, unknown or faulty, the course or prompt is unknown, or the audio is unreadable or over "
    f"{MAX_SECONDS} seconds long.",
    503: "The service is starting or busy. Retry-After says when to try again.",
}
_NOT_FOUND: dict[int | str, dict[str, Any]] = {
    404: {"model": schema.Problem, "description": "There is no such course or picture."},
    "4XX": {"model": schema.Problem, "description": "Another refusal."},  # or FastAPI lists a 422 that never comes
}


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": schema.Problem, "description": _REFUSALS[status]} for status in statuses}


async def _faulty_input(request: Request, error: Exception) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 422 if request.method == "POST" else 404)


async def _dead_decoder(*_: object) -> JSONResponse:
    return JSONResponse({"detail": "the decoder stopped, and is being replaced. Try again."}, 503, RETRY_SOON)


def create_app(courses: Courses, warm: Event, token: str | None = None, origins: Sequence[str] = ()) -> FastAPI:
    """The ASGI app. It judges nothing until `warm` is set. Pages from the `origins` may call it."""
    app = FastAPI(
        title="callasr",
        version=version("callasr"),
        description="Judges a learner's spoken or typed answer to a prompt. Nothing is stored or logged.",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={InputError: _faulty_input, KaldiError: _dead_decoder},
    )
    app.add_middleware(Gate, token=token)
    if origins:  # outside the gate: a browser asks without the token first, and an app must be able to read refusals
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization"],
            allow_private_network=True,
            expose_headers=["Retry-After"],
        )
    app.mount("/static", StaticFiles(directory=_STATIC))
    security = [Depends(HTTPBearer(auto_error=False))] if token else []  # for the docs: the gate does the checking
    lanes, takes_audio = Lanes(courses), courses.decoders > 0

    def require_warm() -> None:
        if not warm.is_set():
            raise HTTPException(503, "the service is still starting. Try again in a moment.", RETRY_SOON)

    @app.post("/v1/assess", dependencies=security, responses=_refusals(*_REFUSALS), openapi_extra=request_body())
    async def assess(request: Request) -> schema.Assessment:
        """Accept or reject one answer, and say why."""
        require_warm()
        return schema.Assessment.of(await lanes.assess(await read_submission(request)))

    @app.get("/v1/prompts", dependencies=security, responses=_refusals(401))
    def prompts() -> schema.Prompts:
        """List the prompts."""
        return schema.Prompts(prompts=catalogue.prompts(courses), audio=takes_audio)

    @app.get("/v1/courses", dependencies=security, responses=_refusals(401))
    def course_list() -> schema.CourseList:
        """List the courses."""
        return schema.CourseList(courses=list(map(catalogue.summary, courses.offered.values())), audio=takes_audio)

    @app.get("/v1/courses/{course}", dependencies=security, responses=_refusals(401) | _NOT_FOUND)
    def course(course: str) -> schema.Course:
        """List a course's exercises, with their hints and pictures."""
        return catalogue.contents(courses.named(course))

    @app.get("/v1/courses/{course}/images/{name}", include_in_schema=False)
    def image(course: str, name: str) -> FileResponse:
        path, media_type = catalogue.image(courses.named(course), name)
        return FileResponse(path, media_type=media_type)

    @app.get("/healthz", responses=_refusals(503))
    async def health() -> schema.Health:
        """Say whether the models are loaded and warm. It needs no token."""
        require_warm()
        return schema.Health(status="ready")

    @app.get("/", include_in_schema=False)
    async def practice_page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    def docs_page(request: Request) -> HTMLResponse:
        templates = Environment(loader=PackageLoader("callasr.server"), autoescape=True)
        page = templates.get_template("docs.html")
        return HTMLResponse(page.render(app.openapi(), address=request.base_url, has_token=token is not None))

    return app
