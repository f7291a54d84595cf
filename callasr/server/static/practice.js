// The practice page. Text from the course or the learner is only ever set as text, never as markup.

import { startRecording } from "./microphone.js";

const HEADLINES = {
  "no speech": "Nothing was heard",
  meaning: "That is not what the prompt asks for",
  language: "Nearly: check your English",
};
const MOST_RETRIES = 30;

const $ = (id) => document.getElementById(id);
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

let prompts = [];
let position = 0;
let attempt = 0; // rises whenever the learner starts afresh, so that a late reply is dropped
let recording = null;
let typing = false;
const passed = new Set();

async function request(path, body, wanted = () => true) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  for (let retries = 0; ; retries++) {
    const reply = await fetch(path, { method: body ? "POST" : "GET", body, headers }).catch(() => {
      throw new Error("The service cannot be reached. Check your connection, then try again.");
    });
    if (reply.ok) return reply.json();
    if (reply.status === 401) {
      $("sign-in").hidden = false;
      $("token").focus();
      throw new Error(token ? "That access code is not right." : "");
    }
    if (reply.status === 503 && retries < MOST_RETRIES && wanted()) {
      $("status").textContent = "The service is busy. Your answer is waiting…";
      await new Promise((resume) => setTimeout(resume, 1000 * (reply.headers.get("Retry-After") ?? 2)));
      if (wanted()) continue;
    }
    const { detail } = await reply.json().catch(() => ({ detail: `the service replied ${reply.status}.` }));
    throw new Error(`That could not be checked: ${detail}`);
  }
}

function showProblem(message) {
  $("status").textContent = "";
  $("problem").textContent = message;
  $("problem").hidden = !message;
}

function setRecording(current) {
  recording = current;
  $("record").textContent = current ? "Stop and check" : "Record";
  $("record").classList.toggle("recording", Boolean(current));
}

function startAfresh() {
  recording?.stop();
  setRecording(null);
  showProblem("");
  $("verdict").hidden = true;
  URL.revokeObjectURL($("playback").src);
  $("playback").removeAttribute("src");
  $("playback").load();
  const mine = ++attempt;
  return () => mine === attempt;
}

function focusAnswer() {
  $(typing ? "answer" : "record").focus();
}

function goTo(index) {
  startAfresh();
  position = (index + prompts.length) % prompts.length;
  $("position").textContent = `Prompt ${position + 1} of ${prompts.length} · answer in English`;
  $("prompt").textContent = prompts[position];
  $("chooser").selectedIndex = position;
  $("answer").value = "";
}

function showWords(target, text, spans) {
  const words = text.split(" ").flatMap((word, index) => {
    const shown = word === "<unk>" ? "…" : word.replace(/^i(?='|$)/, "I");
    return [spans.some(([start, end]) => start <= index && index < end) ? element("mark", shown) : shown, " "];
  });
  target.replaceChildren(...words.slice(0, -1));
}

function showVerdict({ accept, transcript, nbest, feedback }, audio) {
  const differences = feedback?.differences ?? [];
  $("verdict").dataset.accept = accept;
  $("headline").textContent = accept ? "Correct!" : HEADLINES[feedback.kind];
  if (feedback?.kind === "language" && !differences.length) $("headline").textContent = "That was not clear enough";
  $("heard-label").textContent = audio ? "We heard" : "You typed";
  $("heard-row").hidden = !transcript;
  $("expected-row").hidden = accept;
  showWords($("heard"), feedback?.heard ?? transcript, differences.map((each) => each.heard_span));
  showWords($("expected"), feedback?.expected ?? "", differences.map((each) => each.expected_span));
  const errorTypes = new Set(differences.map((each) => each.error_type));
  $("differences").replaceChildren(...[...errorTypes].map((type) => element("li", type)));
  $("first-guess").textContent = nbest[0].text === transcript ? "" : `It also sounded like: ${nbest[0].text}`;
  $("playback").hidden = !audio;
  if (audio) $("playback").src = URL.createObjectURL(audio);
  $("again").classList.toggle("primary", !accept);
  $("move-on").classList.toggle("primary", accept);
  if (accept) passed.add(position);
  $("progress").value = passed.size;
  $("tally").textContent = `${passed.size} of ${prompts.length} correct`;
  $("status").textContent = "";
  $("verdict").hidden = false;
  $("verdict").focus();
}

async function check(field, value, wanted) {
  const form = new FormData();
  form.set("prompt", prompts[position]);
  form.set(field, value);
  typing = field === "text";
  $("status").textContent = "Checking…";
  try {
    const assessment = await request("v1/assess", form, wanted);
    if (wanted()) showVerdict(assessment, typing ? null : value);
  } catch (error) {
    if (wanted()) showProblem(error.message);
  }
}

async function record() {
  if (recording) return recording.stop();
  const wanted = startAfresh();
  try {
    const started = await startRecording();
    if (!wanted()) return started.stop();
    setRecording(started);
    $("status").textContent = "Listening…";
    const audio = await started.finished;
    if (!wanted()) return;
    setRecording(null);
    await check("audio", audio, wanted);
  } catch (error) {
    showProblem(`${error.message} You can type your answer instead.`);
  }
}

async function loadCourse() {
  try {
    const course = await request("v1/prompts");
    prompts = course.prompts;
    typing = $("record").hidden = !course.audio;
    if (typing) $("answer").placeholder = "Type your answer";
    $("chooser").replaceChildren(...prompts.map((prompt) => element("option", prompt)));
    $("progress").max = prompts.length;
    $("sign-in").hidden = true;
    $("exercise").hidden = $("navigation").hidden = false;
    goTo(position);
    focusAnswer();
  } catch (error) {
    showProblem(error.message);
  }
}

$("record").onclick = record;
$("previous").onclick = () => goTo(position - 1);
$("next").onclick = () => goTo(position + 1);
$("chooser").onchange = () => goTo($("chooser").selectedIndex);
$("again").onclick = () => {
  startAfresh();
  focusAnswer();
};
$("move-on").onclick = () => {
  goTo(position + 1);
  focusAnswer();
};
$("typed").onsubmit = (event) => {
  event.preventDefault();
  check("text", $("answer").value, startAfresh());
};
$("sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", $("token").value.trim().replace(/[^!-~]/g, "?")); // a header must be ASCII
  loadCourse();
};
loadCourse();
