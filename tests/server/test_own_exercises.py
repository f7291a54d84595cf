"""Requests that bring their exercise, as a form or as JSON."""

import base64
import os
import sys
from pathlib import Path

import pytest

from callasr import Assessor

BILL, SAID = "Frag: die Rechnung", "can i have a coffee with milk please"
OWN = {"prompt": "Was ist das?", "responses": ["(It is | That is) a red bus", "A red bus"]}


@pytest.mark.parametrize("kind", ["data", "json"])
def test_an_exercise_needs_no_course(in_process, kind):
    client, _ = in_process()

    def post(text, **fields):
        return client.post("/v1/assess", **{kind: {**OWN, "text": text, **fields}}).json()

    assert [post(text)["accept"] for text in ("That is a red bus.", "a red bus", "It is a green car")] == [
        True,
        True,
        False,
    ]
    assert not post("It's a red bus please", mistakes="It's a red bus please", strictness="lenient")["accept"]
    assert post("a red bus", prompt="")["accept"]


def test_it_takes_the_place_of_the_courses_for_one_request(service):
    assert service.assess(BILL, text="good night", responses="Good night!").json()["accept"]
    assert not service.assess(BILL, text="good night").json()["accept"]


def test_mistakes_and_strictness_reach_the_judge(in_process, examples, monkeypatch):
    asked = []
    monkeypatch.setattr("callasr.judge.base.Judge.judge", lambda _, *arguments: asked.append(arguments) or [][0])
    fields = {"prompt": BILL, "text": "Wear?", "mistakes": "Pay (it | me)", "strictness": "lenient"}
    in_process(examples / "cafe.yaml")[0].post("/v1/assess", data=fields)
    [([answer], strictness)] = asked
    assert (answer.exercise.mistakes[-2:], strictness) == (("pay it", "pay me"), "lenient")
    assert (answer.typed, answer.nbest[0].raw) == (True, "Wear?")


def test_a_recording_may_come_in_json(service, spoken):
    audio = base64.encodebytes(spoken[SAID].read_bytes()).decode()
    assert service.client.post("v1/assess", json={"responses": [SAID], "audio": audio}).json()["accept"]


def test_in_python_it_leaves_nothing_on_disk(spoken):
    written = []

    def note_writing(event, arguments):
        if watching and event == "open" and isinstance(arguments[0], str | Path) and arguments[2] & os.O_CREAT:
            written.append(str(arguments[0]))

    with Assessor() as assessor:
        assessor.warm_up()
        watching = True
        sys.addaudithook(note_writing)
        try:
            responses = ["Can I have a coffee with (milk | jam) please?", "Where is the zoo?"]
            verdicts = [assessor.assess("Bestell etwas", spoken[SAID], responses=[each]) for each in responses]
        finally:
            watching = False  # a hook cannot be removed
    assert [verdict.accept for verdict in verdicts] == [True, False]
    assert [path for path in written if "__pycache__" not in path] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"data": {**OWN, "text": "hi", "response": "hi"}}, 'there is no field "response"'),
        ({"json": {**OWN, "text": "hi", "level": None}}, 'there is no field "level"'),
        ({"json": {**OWN, "text": 7}}, '"text" is not right'),
        ({"json": {**OWN, "text": "hi", "strictness": "harsh"}}, "'balanced' or 'lenient'"),
        ({"json": {**OWN, "audio": "answer.wav"}}, "must be base64"),
        ({"data": {**OWN, "audio": "answer.wav"}}, "-F audio=@FILE"),
        ({"data": {**OWN, "text": ["a", "b"]}}, "given twice"),
        ({"json": ["hi"]}, "must be an object"),
        ({"content": "{", "headers": {"Content-Type": "application/json"}}, "not JSON"),
        ({"content": "hi"}, "send a form"),
        ({"json": {"prompt": BILL, "text": "hi"}}, "Give the right answers as responses"),
        ({"json": {"responses": ["(a | b"], "text": "hi"}}, "("),
        ({"json": {"responses": ["(a | b | c) " * 8], "text": "hi"}}, "1,000"),
        ({"json": {**OWN, "mistakes": ["a red bus"], "text": "hi"}}, "both a response and a mistake"),
        ({"json": {**OWN, "text": "hi", "course": "cafe"}}, 'there is no course "cafe"'),
    ],
    ids=range(15),
)
def test_a_faulty_request_is_told_the_cause(in_process, body, cause):
    reply = in_process()[0].post("/v1/assess", **body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=x"])
def test_a_malformed_form_is_no_failure_of_the_service(in_process, kind):
    assert (
        in_process()[0].post("/v1/assess", content="--y\r\nno form", headers={"Content-Type": kind}).status_code == 400
    )
