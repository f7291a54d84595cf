import pytest


def accepts(client, prompt, text, **fields):
    return client.post("/v1/assess", data={"prompt": prompt, "text": text, **fields}).json()["accept"]


def test_several_courses_are_served_side_by_side(in_process, write_course):
    first = write_course("a/unit.yaml", {"Gruß": "good morning", "Dank": "thank you"}, title="Morning")
    client, _ = in_process(first, write_course("b/unit.yaml", {"Gruß": "good night", "Zahl": "seven"}), first)
    listed = client.get("/v1/courses").json()["courses"]
    assert [(course["id"], course["title"]) for course in listed] == [("unit", "Morning"), ("unit-2", "unit-2")]
    assert client.get("/v1/prompts").json()["prompts"] == ["Gruß", "Dank", "Gruß", "Zahl"]
    assert accepts(client, "Dank", "thank you") and accepts(client, "Zahl", "seven")
    assert [accepts(client, "Gruß", "good night", course=name) for name in ("unit", "unit-2")] == [False, True]
    for prompt, cause in [("Gruß", "Name one as the course"), ("Zahn", 'The nearest is "Zahl"')]:
        assert cause in client.post("/v1/assess", data={"prompt": prompt, "text": "hi"}).json()["detail"]


def test_a_course_is_listed_without_its_answers(in_process, write_course, tmp_path):
    (tmp_path / "cat.gif").write_bytes(b"GIF89a and so on")
    exercise = {"id": "pet", "responses": ["My cat is called {a name}"], "hint": "Use: called", "image": "cat.gif"}
    client, _ = in_process(write_course("pets #1.yaml", {"Wie heißt sie?": exercise}))
    reply = client.get("/v1/courses/pets %231")
    [listed] = reply.json()["exercises"]
    picture = client.get(listed.pop("image"))
    assert listed == {"key": "pet", "prompt": "Wie heißt sie?", "hint": "Use: called", "slots": ["a name"]}
    assert (picture.headers["Content-Type"], picture.content) == ("image/gif", b"GIF89a and so on")
    assert "cat" not in reply.text
    assert client.get("/v1/courses/pets %231/images/cat.gif").status_code == 404


@pytest.mark.parametrize("fault", ["exercises: [", "", None], ids=["broken", "empty", "removed"])
def test_a_faulty_edit_leaves_the_old_course_running(in_process, write_course, caplog, fault):
    client, courses = in_process(path := write_course("unit.yaml", {"Gruß": "good morning"}))
    path.unlink() if fault is None else path.write_text(fault)
    for _ in range(2):
        courses.refresh()
    assert accepts(client, "Gruß", "good morning")
    assert caplog.text.count("The course stays as it was") == 1
    assert client.get("/v1/courses").json()["courses"][0]["problem"].startswith("unit.yaml")

    write_course("unit.yaml", {"Gruß": "good night"})
    courses.refresh()
    assert accepts(client, "Gruß", "good night")
    assert client.get("/v1/courses").json()["courses"][0]["problem"] is None


def test_the_service_takes_up_an_edit_by_itself(start_service, write_course):
    service = start_service(write_course("unit.yaml", {"Gruß": "good morning"}), "--text-only")
    write_course("unit.yaml", {"Zahl": "seven"})
    assert any("its new version is in use" in line for line in service.process.stdout)
    assert accepts(service.client, "Zahl", "7")
