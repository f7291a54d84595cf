"""An answer as a request brings it, in a form or as JSON. The descriptions here are the OpenAPI docs."""

import base64
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import from_json
from starlette.datastructures import UploadFile
from starlette.formparsers import MultiPartParser
from starlette.requests import Request

from callasr.assessor.live import MAX_OWN_SENTENCES
from callasr.errors import InputError
from callasr.formats.nbest import MAX_ANSWER_CHARACTERS
from callasr.formats.problems import quoted
from callasr.server.gate import MAX_UPLOAD_BYTES

_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
_REPEATABLE = ("responses", "mistakes")
_MOST_FAULTS = 5

MultiPartParser.spool_max_size = MAX_UPLOAD_BYTES  # or a long recording would pass through a temporary file


def _recording(value: object) -> object:
    return base64.b64decode("".join(value.split()), validate=True) if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else [] if value is None else value


Patterns = Annotated[list[str], BeforeValidator(_listed), Field(max_length=MAX_OWN_SENTENCES)]


class Submission(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    prompt: str = Field(
        "",
        max_length=MAX_ANSWER_CHARACTERS,
        description="Required, unless there are `responses`. A prompt of a course, or an exercise's id.",
    )
    audio: Annotated[bytes | None, BeforeValidator(_recording)] = Field(
        None, description="Required, or else `text`. WAV, FLAC, MP3, Opus, M4A or WebM: a file, or in JSON its base64."
    )
    text: str | None = Field(None, description="A typed answer, in place of audio.")
    responses: Patterns = Field(
        [], description="The right answers, as a course writes them. With these, the prompt may be any text."
    )
    mistakes: Patterns = Field([], description="Wrong answers that you expect.")
    strictness: Literal["balanced", "lenient"] | None = Field(None, description="By default, the service's.")
    course: str | None = Field(None, description="A course's id. It is needed only if two courses have the prompt.")


def request_body() -> dict[str, Any]:
    """For OpenAPI, since FastAPI cannot declare a form and JSON for one route."""
    schema = Submission.model_json_schema()
    example = {"prompt": "Ask for the bill", "responses": ["Can I have the bill ?please"], "text": "Can I have bill?"}
    content = {_FORMS[0]: {"schema": schema}, "application/json": {"schema": schema, "example": example}}
    return {"requestBody": {"required": True, "content": content}}


async def _form_fields(request: Request) -> dict[str, object]:
    fields: dict[str, object] = {}
    async with request.form(max_files=2, max_fields=2 * MAX_OWN_SENTENCES + 10) as form:
        for name in form:
            values = [await each.read() if isinstance(each, UploadFile) else each for each in form.getlist(name)]
            if name in _REPEATABLE:
                fields[name] = list(filter(None, values))
            elif len(values) > 1:
                raise InputError(f"the field {quoted(name)} is given twice. Only responses and mistakes may be.")
            elif name == "audio" and values[0] and isinstance(values[0], str):
                raise InputError("audio is text here. Send a form with the file itself: with curl, -F audio=@FILE.")
            else:
                fields[name] = values[0]
    # An HTML form also sends the fields that were left empty.
    optional = ("audio", "strictness", "course", *(["text"] if fields.get("audio") else []))
    return {name: value for name, value in fields.items() if value != "" or name not in optional}


async def _json_fields(request: Request) -> object:
    try:
        return from_json(await request.body())
    except ValueError as error:
        raise InputError(f"the body is not JSON: {error}.") from None


def _described(fault: Any) -> str:
    if not fault["loc"]:
        return "the JSON must be an object of fields."
    name = quoted(str(fault["loc"][0]))
    if fault["type"] == "extra_forbidden":
        return f"there is no field {name}. The fields are {', '.join(Submission.model_fields)}."
    return f"the field {name} is not right: {fault['msg']}." if name != '"audio"' else "audio must be base64 in JSON."


async def read_submission(request: Request) -> Submission:
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind not in (*_FORMS, "application/json"):
        raise InputError("send a form (multipart/form-data) or JSON (application/json), and say which in Content-Type.")
    fields = await (_form_fields(request) if kind in _FORMS else _json_fields(request))
    try:
        submission = Submission.model_validate(fields)
    except ValidationError as error:
        raise InputError(" ".join(map(_described, error.errors()[:_MOST_FAULTS]))) from None
    if not (submission.prompt.strip() or submission.responses):
        raise InputError("the field prompt is missing. Send a prompt of the course, or the right answers as responses.")
    return submission
