import json
import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx
import pytest
from starlette.testclient import TestClient

from callasr import Assessor
from callasr.server.app import create_app
from callasr.server.courses import Courses


@dataclass
class Service:
    url: str
    process: subprocess.Popen
    client: httpx.Client

    def assess(self, prompt, audio=None, **fields):
        files = None if audio is None else {"audio": ("answer.wav", audio)}
        return self.client.post("v1/assess", data={"prompt": prompt, **fields}, files=files)


@contextmanager
def running(course, *options, cwd=None, **environment):
    command = [
        sys.executable,
        "-m",
        "callasr",
        "serve",
        *(["--course", course] if course else []),
        "--port",
        "0",
        *options,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=os.environ | environment, cwd=cwd, **pipes) as process:
        try:
            printed = ""
            while not (ready := re.search(r"Ready at (\S+)", printed)):
                line = process.stdout.readline()
                assert line, printed
                printed += line
            with httpx.Client(base_url=ready[1], timeout=60) as client:
                yield Service(ready[1], process, client)
        finally:
            process.terminate()


@pytest.fixture
def start_service():
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(running(*arguments, **options))


@pytest.fixture
def write_course(tmp_path):
    """Write a course from each prompt's response, or from its fields."""

    def write(name, exercises, **fields):
        listed = [
            {"prompt": prompt, **(e if isinstance(e, dict) else {"responses": [e]})} for prompt, e in exercises.items()
        ]
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(json.dumps({**fields, "exercises": listed}, ensure_ascii=False))
        return path

    return write


@pytest.fixture
def in_process():
    """A client of the app, and its courses, without a server."""

    def start(*paths, decoders=0, warm=True, **options):
        courses, ready = Courses(Assessor(decoders=decoders), paths), threading.Event()
        if warm:
            ready.set()
        return TestClient(create_app(courses, ready, **options), base_url="http://localhost"), courses

    return start


@pytest.fixture(scope="package")
def service(examples):
    """`callasr serve` on the example course, with the bundled recogniser."""
    with running(examples / "cafe.yaml") as started:
        yield started
