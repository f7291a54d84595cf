import doctest
import html
import io
import json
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

from callasr import Assessor
from callasr.cli.main import main
from callasr.records import Hypothesis, PhoneScore, PronunciationScores, Verdict, WordScore
from callasr.server import gate
from callasr.server.schema import Pronunciation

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
    scores = reply["pronunciation"]
    assert ([word["text"] for word in scores["words"]], scores["practise"]) == (RIGHT.split(), [])
    assert [phone["phone"] for phone in scores["words"][-2]["phones"]] == ["M", "IH", "L", "K"]
    assert 7 < scores["total"] <= 10


def test_the_two_weakest_marked_words_are_to_be_practised():
    def word(text, start, score, **phones):
        scored = tuple(PhoneScore(phone, start, start + 1, value) for phone, value in phones.items())
        return WordScore(text, start, start + 1, score, scored, marked=True)

    words = word("we", 0, 5, W=0.9, IY=2), word("think", 1, 6, TH=1, IH=2), word("so", 2, 3, S=2, OW=0.2)
    practise = Pronunciation.of(PronunciationScores(5, 5, 5, 5, words, 60)).practise
    assert [(each.word, each.start, each.phone) for each in practise] == [("we", 0, "W"), ("so", 2, "OW")]
    assert (practise[1].ipa, practise[1].example) == ("oʊ", "go")


@pytest.mark.parametrize("answer", [{"text": ""}, {"audio": silence(1)}], ids=["typed", "spoken"])
def test_an_empty_answer_is_no_speech(service, answer):
    assert service.assess(COFFEE, **answer).json()["feedback"]["kind"] == "no speech"


@pytest.mark.parametrize(
    ("prompt", "answer", "cause"),
    [
        ("Frag: Kaffee mit Milch", {"text": "hello"}, f'The nearest is "{COFFEE}"'),
        ("", {"text": "hello"}, "field prompt is missing"),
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


def test_fast_leaves_out_the_second_listener(service, start_service, examples, spoken):
    services = service, start_service(examples / "cafe.yaml", "--fast", "--nj", "1")
    best = [each.assess(COFFEE, spoken[RIGHT].read_bytes()).json()["nbest"][0] for each in services]
    assert [(each["text"], each["ctc_cost"] is None) for each in best] == [(RIGHT, False), (RIGHT, True)]


def test_it_answers_under_no_other_name(service):
    assert httpx.get(f"{service.url}v1/prompts", headers={"Host": "site.example"}).status_code == 403
    assert httpx.get(f"{service.url}v1/prompts", headers={"Host": "[::1]:80"}).json()["prompts"][0] == COFFEE


def test_the_docs_come_from_this_service_alone(service):
    page = httpx.get(f"{service.url}docs").text
    assert "POST /v1/assess" in page
    assert "A typed answer, in place of audio." in page
    assert "Authorization: Bearer TOKEN" in page
    assert "//" not in page.replace(service.url, "")


def test_the_docs_examples_work(service, examples, tmp_path):
    (tmp_path / "answer.wav").symlink_to(examples / "recordings/Anna/frag_die_rechnung.opus")
    commands = re.findall(r"<pre>(.*?)</pre>", service.client.get("docs").text, re.DOTALL)
    replies = [
        subprocess.check_output(["sh", "-c", html.unescape(c)], cwd=tmp_path, stderr=subprocess.DEVNULL)
        for c in commands
    ]
    recorded, typed = map(json.loads, replies)
    assert (recorded["prompt"], typed["prompt"]) == ("Ask for the bill", "Ask for the bill")
    assert recorded["words"][0]["end"] > 0
    assert typed["feedback"]["differences"][0]["error_type"] == "missing article"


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


def test_it_is_not_ready_until_it_is_warm(in_process, examples):
    client, _ = in_process(examples / "cafe.yaml", warm=False)
    assert client.get("/healthz").status_code == 503
    assert client.post("/v1/assess", data={"prompt": COFFEE, "text": RIGHT}).status_code == 503
    assert in_process()[0].get("/healthz").json() == {"status": "ready"}


def test_a_large_recording_never_touches_the_disk(in_process, examples, monkeypatch):
    client, _ = in_process(examples / "cafe.yaml")
    monkeypatch.setattr("tempfile.TemporaryFile", None)
    reply = client.post("/v1/assess", data={"prompt": COFFEE}, files={"audio": silence(50)})
    assert "only typed answers" in reply.json()["detail"]


def test_a_crash_logs_none_of_the_learners_words(in_process, monkeypatch, caplog):
    monkeypatch.setattr(Assessor, "assess", lambda *_, text, **others: {}[text])
    assert in_process()[0].post("/v1/assess", data={"prompt": COFFEE, "text": RIGHT}).status_code == 500
    assert "KeyError" in caplog.text
    assert RIGHT not in caplog.text


def test_slow_answers_hold_up_no_others(in_process, examples, monkeypatch):
    """Three long recordings and one typed answer are stuck while a short recording and another text are judged."""
    client, _ = in_process(examples / "cafe.yaml", decoders=2)
    begun, release = threading.Semaphore(0), threading.Event()

    def stick():
        begun.release()
        assert release.wait(60)

    class Recognizer:
        def __init__(self, *_, **options):
            pass

        def recognize(self, samples, exercise):
            if len(samples) > 16000:
                stick()
            return (Hypothesis(RIGHT),)

    def judge(self, answers, strictness):
        if answers[0].nbest[0].text == "slow":
            stick()
        return [Verdict(answers[0], True, 1, answers[0].nbest[0])]

    def post(audio=None, **fields):
        return client.post(
            "/v1/assess", data={"prompt": COFFEE, **fields}, files=audio and {"audio": audio}
        ).status_code

    monkeypatch.setattr("callasr.asr.recognizer.Recognizer", Recognizer)
    monkeypatch.setattr("callasr.judge.base.Judge.judge", judge)
    with ThreadPoolExecutor(4) as threads:
        slow = [*(threads.submit(post, silence(30)) for _ in range(3)), threads.submit(post, text="slow")]
        assert begun.acquire(timeout=60) and begun.acquire(timeout=60)
        assert (post(silence(1)), post(text=RIGHT)) == (200, 200)
        assert not any(reply.done() for reply in slow)
        release.set()
    assert [reply.result() for reply in slow] == [200] * 4


def test_only_a_named_web_app_may_call_it(start_service):
    client = start_service(
        None, "--text-only", "--allow-origin", "https://App.example:443/", CALLASR_TOKEN=TOKEN
    ).client
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization,content-type"}
    for origin, allowed in [("https://app.example", "https://app.example"), ("https://other.example", None)]:
        asked = client.options("v1/assess", headers={"Origin": origin, **asking})
        refused = client.post("v1/assess", headers={"Origin": origin})
        assert (asked.is_success, refused.status_code) == (bool(allowed), 401)
        assert [reply.headers.get("Access-Control-Allow-Origin") for reply in (asked, refused)] == [allowed] * 2


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--host", "0.0.0.0"], "", "needs a token"),
        (["--allow-origin", "*"], "", "not one web app's origin"),
        (["--allow-origin", "app.example/practice"], "", "not one web app's origin"),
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
