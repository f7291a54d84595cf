// Taking an answer to the prompt that is shown, spoken or typed, and having it checked.

import { request } from "./api.js";
import { $ } from "./dom.js";
import { startRecording } from "./microphone.js";
import { clearTrouble, showTrouble } from "./trouble.js";
import { SILENCE, ageVerdict, clearVerdict, showVerdict, wasJudged } from "./verdict.js";

const DOUBLE_TAP_MS = 600;
const STATUSES = { idle: "", starting: "Starting the microphone…", recording: "Listening…", checking: "Checking…" };

let task = null; // { course, prompt, onJudged, onRefused }
let state = "idle";
let recording = null;
let attempt = 0; // rises whenever the learner starts afresh, so that a late reply is dropped
let lastTap = -Infinity;
let typing = false;

function setState(next) {
  state = next;
  $("status").textContent = STATUSES[state];
  $("record").textContent = state === "recording" ? "Stop and check" : "Record";
  $("record").classList.toggle("recording", state === "recording");
  $("record").setAttribute("aria-disabled", state === "starting" || state === "checking"); // `disabled` drops the focus
  $("level").hidden = state !== "recording";
}

/** Returns a function that says whether this attempt is still the latest. */
function startAfresh(next) {
  recording?.stop();
  recording = null;
  clearTrouble();
  ageVerdict();
  setState(next);
  const mine = ++attempt;
  return () => mine === attempt;
}

async function check(answer) {
  const wanted = startAfresh("checking");
  const body = new FormData();
  for (const field of Object.entries({ course: task.course, prompt: task.prompt, ...answer })) body.set(...field);
  const onBusy = () => wanted() && ($("status").textContent = "The service is busy. Your answer is waiting…");
  try {
    const assessment = await request("v1/assess", { body }, onBusy);
    if (!wanted()) return;
    setState("idle");
    showVerdict(assessment, answer);
    if (wasJudged(assessment)) task.onJudged(assessment.accept);
  } catch (error) {
    if (!wanted()) return;
    setState("idle");
    const refused = [413, 422].includes(error.status); // sending it again would not help
    showTrouble(error, answer.audio ? "Send the recording again" : "Send it again", refused ? null : () => check(answer));
    if (refused) task.onRefused();
  }
}

async function record() {
  const wanted = startAfresh("starting");
  typing = false;
  try {
    const started = await startRecording((level) => ($("level").value = level));
    if (!wanted()) return started.stop();
    recording = started;
    setState("recording");
    const audio = await started.finished;
    if (!wanted()) return;
    lastTap = performance.now(); // a tap on Stop may be on its way
    if (audio) return check({ audio });
    setState("idle");
    showVerdict(SILENCE, {});
  } catch (error) {
    if (!wanted()) return;
    setState("idle");
    showTrouble(error);
  }
}

export function focusAnswer() {
  $(typing || $("record").hidden ? "answer" : "record").focus();
}

/** Drop all that belongs to the last prompt. */
export function setTask(next) {
  startAfresh("idle");
  clearVerdict();
  $("answer").value = "";
  lastTap = -Infinity;
  task = next;
}

$("record").onclick = () => {
  if (performance.now() - lastTap < DOUBLE_TAP_MS) return;
  lastTap = performance.now();
  if (state === "idle") record();
  else recording?.stop();
};
$("typed").onsubmit = (event) => {
  event.preventDefault();
  typing = true;
  check({ text: $("answer").value });
};
$("again").onclick = () => {
  ageVerdict();
  focusAnswer();
};
