import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx
import pytest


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
    command = [sys.executable, "-m", "callasr", "serve", "--course", course, "--port", "0", *options]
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


@pytest.fixture(scope="package")
def service(examples):
    """`callasr serve` on the example course, with the bundled recogniser."""
    with running(examples / "cafe.yaml") as started:
        yield started
