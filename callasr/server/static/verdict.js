// The verdict as a learner sees it.

import { $, element, showBlob } from "./dom.js";
import { showPractice, stopReplay } from "./pronunciation.js";

const HEADLINES = {
  meaning: "That is not what the prompt asks for",
  language: "Nearly: check your English",
  pronunciation: "The words are right. Now say them more clearly",
};
// These are not wrong answers, so they get no correction and give no solution away.
const SAY_IT_AGAIN = {
  unclear: ["Please say it again", "We could not hear it clearly enough. Speak a little more slowly, close to the microphone."],
  "no speech": ["Nothing was heard", "Check that the microphone is on and near you. The bar should move when you speak."],
  "no words": ["Type an answer in English", ""],
};

export const SILENCE = { accept: false, transcript: "", feedback: { kind: "no speech" } };

export const wasJudged = ({ feedback }) => !(feedback?.kind in SAY_IT_AGAIN);

/** The places in `text` of the words to practise. It may lack the recording's hesitations, and have a word twice. */
function placesOf({ practise, words }, text) {
  const places = (word) => text.split(" ").flatMap((each, index) => (each === word ? [index] : []));
  return practise.map(({ word, start }) => places(word)[words.filter((each) => each.text === word && each.start < start).length]);
}

function showWords(target, text, spans, underlined = []) {
  const words = text.split(" ").flatMap((word, index) => {
    const shown = word === "<unk>" ? "…" : word.replace(index ? /^i(?='|$)/ : /^./, (letter) => letter.toUpperCase());
    if (spans.some(([start, end]) => start <= index && index < end)) return [element("mark", {}, shown), " "];
    return [underlined.includes(index) ? element("u", {}, shown) : shown, " "];
  });
  target.replaceChildren(...words.slice(0, -1));
}

/** The message without what the page shows in other ways: its kind, and the answer to try. */
function reasonOf({ message }) {
  const reason = message.replace(/^\w+: /, "").replace(/ ?Try: ".*"$/s, "").replace(/([*"])(\S.*?)\1/g, "“$2”");
  return reason.charAt(0).toUpperCase() + reason.slice(1).replace(" Hint: ", "\nHint: ");
}

/** `answer` holds the `audio` or the `text` that was judged. */
export function showVerdict(assessment, { audio, text }) {
  const { accept, transcript, feedback, pronunciation } = assessment;
  const typed = text !== undefined;
  const again = wasJudged(assessment) ? null : SAY_IT_AGAIN[typed ? "no words" : feedback.kind];
  const differences = feedback?.differences ?? [];
  const practise = again ? [] : (pronunciation?.practise ?? []);
  const [headline, reason] = again ?? (accept ? ["Correct!", ""] : [HEADLINES[feedback.kind] ?? "Not yet", reasonOf(feedback)]);
  $("verdict").dataset.outcome = accept ? "right" : again ? "again" : "wrong";
  $("headline").textContent = headline;
  $("reason").textContent = reason;
  $("heard-label").textContent = typed ? "You typed" : "We heard";
  $("expected-label").textContent = typed ? "Try" : "Try saying";
  $("heard-row").hidden = Boolean(again) || !transcript;
  $("expected-row").hidden = Boolean(again) || !feedback?.expected || feedback.kind === "pronunciation";
  const heard = again ? "" : typed && accept ? text : (feedback?.heard ?? transcript);
  showWords($("heard"), heard, differences.map((each) => each.heard_span), practise.length ? placesOf(pronunciation, heard) : []);
  showWords($("expected"), again ? "" : (feedback?.expected ?? ""), differences.map((each) => each.expected_span));
  showPractice(practise, audio);
  showBlob($("playback"), audio);
  $("again").classList.toggle("primary", !accept);
  $("move-on").classList.toggle("primary", accept);
  $("verdict").classList.remove("earlier");
  $("verdict").hidden = false;
  $(accept ? "move-on" : "again").focus({ preventScroll: true });
  $("verdict").scrollIntoView({ block: "nearest" });
}

/** The correction stays in view during the next try, but falls silent. */
export function ageVerdict() {
  $("verdict").classList.add("earlier");
  $("playback").pause();
  stopReplay();
}

export function clearVerdict() {
  $("verdict").hidden = true;
  showBlob($("playback"), null);
  stopReplay();
}
