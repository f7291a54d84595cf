import doctest
import io
import re
import shlex
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import numpy as np
import psutil
import pytest
import soundfile
from starlette.testclient import TestClient

from callasr import Assessor
from callasr.cli.main import main
from callasr.server import gate
from callasr.server.app import create_app

COFFEE, TABLE = "Frag: einen Kaffee mit Milch", "Frag: einen Tisch für drei Personen"
RIGHT, WRONG = "can i have a coffee with milk please", "i would like a table for two people"
TOKEN = "a-token-for-this-test"


def silence(seconds):
    file = io.BytesIO()
    soundfile.write(file, np.zeros(16000 * seconds), 16000, format="WAV")
    return file.getvalue()


def begin_upload(url, size=1000):
    """A connection that has sent a request's headers and none of its body."""
    connection = socket.create_connection(("127.0.0.1", httpx.URL(url).port), timeout=10)
    headers = f"Host: localhost\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: {size}"
    connection.sendall(f"POST /v1/assess HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    return connection


def test_a_typed_answer_is_explained(service):
    reply = service.assess(TABLE.upper(), text="I would like a table for 2 people.").json()
    assert (reply["accept"], reply["prompt"], reply["transcript"]) == (False, TABLE, WRONG)
    assert reply["feedback"]["kind"] == "meaning"
    assert reply["feedback"]["differences"] == [
        {"heard_span": [6, 7], "expected_span": [6, 7], "error_type": "wrong number"}
    ]


def test_a_spoken_answer_has_timed_words_and_an_nbest(service, spoken):
    reply = service.assess(COFFEE, spoken[RIGHT].read_bytes()).json()
    assert (reply["accept"], reply["transcript"], reply["feedback"]) == (True, RIGHT, None)
    assert [word["text"] for word in reply["words"]] == RIGHT.split()
    times = [time for word in reply["words"] for time in (word["start"], word["end"])]
    assert times == pytest.approx(sorted(times))
    assert all(0 < word["confidence"] <= 1 for word in reply["words"])
    assert reply["nbest"][0]["text"] == RIGHT


@pytest.mark.parametrize("answer", [{"text": ""}, {"audio": silence(1)}], ids=["typed", "spoken"])
def test_an_empty_answer_is_no_speech(service, answer):
    assert service.assess(COFFEE, **answer).json()["feedback"]["kind"] == "no speech"


@pytest.mark.parametrize(
    ("prompt", "answer", "cause"),
    [
        ("Frag: Kaffee mit Milch", {"text": "hello"}, f'The nearest is "{COFFEE}"'),
        ("", {"text": "hello"}, "form field prompt is missing"),
        (COFFEE, {}, "either audio or text"),
        (COFFEE, {"audio": silence(1), "text": "hello"}, "either audio or text"),
        (COFFEE, {"audio": b"not a sound"}, "not a recording"),
        (COFFEE, {"audio": b""}, "empty"),
        (COFFEE, {"audio": silence(61)}, "longer than"),
        (COFFEE, {"text": "word " * 10_000}, "longer than"),
    ],
    ids=range(8),
)
def test_a_bad_request_is_told_the_cause(service, prompt, answer, cause):
    reply = service.assess(prompt, **answer)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("body", [{"json": {"prompt": COFFEE}}, {"data": {"prompt": COFFEE, "audio": "answer.wav"}}])
def test_json_or_a_file_s_name_is_told_what_to_send(service, body):
    reply = service.client.post("v1/assess", **body)
    assert (reply.status_code, "Send a form" in reply.json()["detail"]) == (422, True)


def test_an_oversized_upload_is_refused_before_it_is_sent(service):
    with begin_upload(service.url, gate.MAX_UPLOAD_BYTES + 1) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_an_oversized_upload_of_undeclared_length_is_refused(service):
    head = b'--x\r\nContent-Disposition: form-data; name="audio"; filename="a.wav"\r\n\r\n'
    body = iter([head, *[bytes(1_000_000)] * 17])
    reply = httpx.post(
        f"{service.url}v1/assess", content=body, headers={"Content-Type": "multipart/form-data; boundary=x"}
    )
    assert (reply.status_code, reply.json()["detail"]) == (413, "the upload is too large: the limit is 16 MB.")


def test_overload_is_refused_at_once_and_passes(service):
    with ExitStack() as stack:
        for _ in range(gate.MAX_WAITING):
            stack.enter_context(begin_upload(service.url))
        assert httpx.get(f"{service.url}healthz").status_code == 200
        reply = service.assess(COFFEE, text=RIGHT)
        assert (reply.status_code, reply.headers["Retry-After"]) == (503, "2")
    assert httpx.get(f"{service.url}healthz").status_code == 200
    assert service.assess(COFFEE, text=RIGHT).status_code == 200


def test_simultaneous_learners_get_their_own_verdicts(service, spoken):
    turns = [(COFFEE, RIGHT), (TABLE, WRONG)] * 3
    with ThreadPoolExecutor(len(turns)) as threads:
        replies = list(threads.map(lambda turn: service.assess(turn[0], spoken[turn[1]].read_bytes()).json(), turns))
    assert [(reply["prompt"], reply["transcript"]) for reply in replies] == turns
    assert [reply["accept"] for reply in replies] == [True, False] * 3


def test_a_dead_decoder_is_replaced(service, spoken):
    decoders = psutil.Process(service.process.pid).children()
    assert len(decoders) == 2
    for decoder in decoders:
        decoder.kill()
    assert service.assess(COFFEE, spoken[RIGHT].read_bytes()).json()["transcript"] == RIGHT


def test_it_answers_under_no_other_name(service):
    assert httpx.get(f"{service.url}v1/prompts", headers={"Host": "site.example"}).status_code == 403
    assert httpx.get(f"{service.url}v1/prompts", headers={"Host": "[::1]:80"}).json()["prompts"][0] == COFFEE


def test_the_docs_come_from_this_service_alone(service):
    page = httpx.get(f"{service.url}docs").text
    assert "POST /v1/assess" in page
    assert "A typed answer, in place of audio." in page
    assert "//" not in page


def test_the_token_is_required_and_nothing_is_logged(start_service, examples, tmp_path):
    private = start_service(examples / "cafe.yaml", "--text-only", cwd=tmp_path, CALLASR_TOKEN=TOKEN)
    statuses = [
        httpx.post(f"{private.url}v1/assess", data={"prompt": prompt, "text": RIGHT}, headers=headers).status_code
        for prompt, headers in [
            (COFFEE, {}),
            (COFFEE, {"Authorization": f"Bearer {TOKEN}x"}),
            (COFFEE, {"Authorization": f"Bearer {TOKEN}"}),
            ("my name is Anna", {"Authorization": f"Bearer {TOKEN}"}),
        ]
    ]
    assert statuses == [401, 401, 200, 422]
    assert httpx.get(f"{private.url}v1/prompts").status_code == 401
    assert httpx.get(f"{private.url}healthz").status_code == 200
    private.process.terminate()
    assert private.process.stdout.read() == ""
    assert not list(tmp_path.iterdir())


def test_it_serves_https_with_a_certificate_that_the_client_checks(start_service, examples, tmp_path):
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(["openssl", *request.split(), *files.split()], cwd=tmp_path, check=True, capture_output=True)
    certificate, key = ((tmp_path / name).read_text() for name in ("certificate.pem", "key.pem"))
    (tmp_path / "school.pem").write_text(certificate + key)
    url = start_service(examples / "cafe.yaml", "--text-only", "--tls", tmp_path / "school.pem").url
    trust = ssl.create_default_context(cadata=certificate)
    assert url.startswith("https://127.0.0.1:")
    assert httpx.post(f"{url}v1/assess", data={"prompt": COFFEE, "text": RIGHT}, verify=trust).json()["accept"]


@pytest.fixture
def in_process(examples):
    assessor, warm = Assessor(examples / "cafe.yaml", decoders=0), threading.Event()
    return TestClient(create_app(assessor, warm), base_url="http://localhost"), assessor, warm


def test_it_is_not_ready_until_it_is_warm(in_process):
    client, _, warm = in_process
    assert client.get("/healthz").status_code == 503
    assert client.post("/v1/assess", data={"prompt": COFFEE, "text": RIGHT}).status_code == 503
    warm.set()
    assert client.get("/healthz").json() == {"status": "ready"}


def test_a_large_recording_never_touches_the_disk(in_process, monkeypatch):
    client, _, warm = in_process
    warm.set()
    monkeypatch.setattr("tempfile.TemporaryFile", None)
    reply = client.post("/v1/assess", data={"prompt": COFFEE}, files={"audio": silence(50)})
    assert "only typed answers" in reply.json()["detail"]


def test_a_crash_logs_none_of_the_learners_words(in_process, monkeypatch, caplog):
    client, assessor, warm = in_process
    warm.set()
    monkeypatch.setattr(assessor, "assess", lambda *_, text: {}[text])
    assert client.post("/v1/assess", data={"prompt": COFFEE, "text": RIGHT}).status_code == 500
    assert "KeyError" in caplog.text
    assert RIGHT not in caplog.text


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "needs a token"),
        ([], "short", "12 or more"),
        (["--port", "70000"], "", "cannot listen"),
        (["--tls", "missing.pem"], "", "missing.pem: this is not a PEM file"),
        (["--port", "0", "--judge", "missing"], "", "this is not a judge"),
    ],
)
def test_it_does_not_start_when_badly_set_up(examples, monkeypatch, capsys, options, token, message):
    monkeypatch.setenv("CALLASR_TOKEN", token)
    if "--host" in options:  # so that not even a broken guard opens a port to the network
        monkeypatch.setattr("callasr.server.service._listen", None)
    assert main(["serve", "--course", str(examples / "cafe.yaml"), "--text-only", *options]) == 1
    assert message in capsys.readouterr().err


def test_the_manuals_requests_get_the_replies_that_it_shows(service, examples):
    manual = (examples.parent / "docs" / "deployment.md").read_text().replace("http://127.0.0.1:8000/", service.url)
    requests = re.findall(r"^\$ (curl .*)\n(.*)", manual, re.MULTILINE)
    assert requests
    for command, shown in requests:
        reply = subprocess.check_output(shlex.split(command), cwd=examples.parent, text=True)
        assert doctest.OutputChecker().check_output(shown, reply, doctest.ELLIPSIS), reply
