"""The service's routes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from threading import Event
from typing import Annotated, Any

from fastapi import Depends, FastAPI, File, Form, HTTPException, Request, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader
from starlette.formparsers import MultiPartParser

from callasr.assessor import Assessor
from callasr.audio import read_audio
from callasr.errors import InputError, KaldiError
from callasr.server.gate import MAX_UPLOAD_BYTES, RETRY_SOON, Gate
from callasr.server.schema import Assessment, Health, Problem, Prompts

MAX_SECONDS = 60
_STATIC = Path(__file__).parent / "static"
_REFUSALS = {
    400: "The body is not a well-formed form.",
    401: "The service has a token, and the request does not carry it.",
    408: "The upload stalled.",
    413: f"The upload is over {MAX_UPLOAD_BYTES // 10**6} MB.",
    422: f"A field is missing, the prompt is unknown, or the audio is unreadable or over {MAX_SECONDS} seconds long.",
    503: "The service is starting or busy. Retry-After says when to try again.",
}

MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES  # or a long recording would pass through a temporary file


def _refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _REFUSALS[status]} for status in statuses}


async def _name_bad_fields(_: Request, error: Any) -> JSONResponse:
    faults = [
        f"form field {fault['loc'][-1]} is {'missing' if fault['type'] == 'missing' else 'of the wrong kind'}"
        for fault in error.errors()
    ]
    advice = "Send a form (multipart/form-data, not JSON) with the prompt, and either text or an audio file."
    return JSONResponse({"detail": f"{'; '.join(faults)}. {advice}"}, 422)


def create_app(assessor: Assessor, warm: Event, token: str | None = None) -> FastAPI:
    """The ASGI app. It judges nothing until `warm` is set, and only typed answers if the assessor has no decoders."""
    app = FastAPI(
        title="callasr",
        version=version("callasr"),
        description="Judges a learner's spoken or typed answer to a prompt. Nothing is stored or logged.",
        docs_url=None,  # FastAPI's own pages load their scripts from the internet
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={RequestValidationError: _name_bad_fields},
    )
    app.add_middleware(Gate, token=token)
    app.mount("/static", StaticFiles(directory=_STATIC))
    security = [Depends(HTTPBearer(auto_error=False))] if token else []  # for the docs: the gate does the checking
    threads = ThreadPoolExecutor(assessor.decoders + 1)

    def require_warm() -> None:
        if not warm.is_set():
            raise HTTPException(503, "the service is still starting. Try again in a moment.", RETRY_SOON)

    def assess_now(prompt: str, audio: bytes | None, text: str | None) -> Assessment:
        try:
            samples = None if audio is None else read_audio(audio, max_seconds=MAX_SECONDS)
            return Assessment.of(assessor.assess(prompt, samples, text=text))
        except InputError as error:
            raise HTTPException(422, str(error)) from None
        except KaldiError:
            raise HTTPException(503, "the decoder stopped, and is being replaced. Try again.", RETRY_SOON) from None

    @app.post("/v1/assess", dependencies=security, responses=_refusals(*_REFUSALS))
    async def assess(
        request: Request,
        prompt: Annotated[str, Form(description="One of the course's prompts.")],
        audio: Annotated[UploadFile | None, File(description="A recording: WAV, FLAC, MP3, Opus, M4A or WebM.")] = None,
        text: Annotated[str | None, Form(description="A typed answer, in place of audio.")] = None,
    ) -> Assessment:
        """Accept or reject one answer, and say why."""
        require_warm()
        if audio is None and text is None and "text" in await request.form():
            text = ""  # FastAPI takes an empty field for a missing one
        recording = None if audio is None else await audio.read()
        return await asyncio.wrap_future(threads.submit(assess_now, prompt, recording, text))

    @app.get("/v1/prompts", dependencies=security, responses=_refusals(401))
    async def prompts() -> Prompts:
        """List the course's prompts."""
        return Prompts(prompts=[exercise.prompt for exercise in assessor.course], audio=assessor.decoders > 0)

    @app.get("/healthz", responses=_refusals(503))
    async def health() -> Health:
        """Say whether the models are loaded and warm. It needs no token."""
        require_warm()
        return Health(status="ready")

    @app.get("/", include_in_schema=False)
    async def practice_page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs_page() -> HTMLResponse:
        templates = Environment(loader=PackageLoader("callasr.server"), autoescape=True)
        return HTMLResponse(templates.get_template("docs.html").render(app.openapi()))

    return app
