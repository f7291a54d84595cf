// The words that are worth practising, each with its sound's name and a button that replays it.

import { $, element } from "./dom.js";

const MARGIN_SECONDS = 0.08; // a word's edges are known only roughly
let context = null;
let playing = null;

export function stopReplay() {
  playing?.stop();
  playing = null;
}

/** A player cannot be used, since it cannot seek exactly in what browsers record. */
async function replay(audio, { start, end }) {
  context ??= new AudioContext();
  context.resume();
  const buffer = await context.decodeAudioData(await audio.arrayBuffer());
  stopReplay();
  $("playback").pause();
  playing = new AudioBufferSourceNode(context, { buffer });
  playing.connect(context.destination);
  const from = Math.max(start - MARGIN_SECONDS, 0);
  playing.start(0, from, end + MARGIN_SECONDS - from);
}

export function showPractice(practise, audio) {
  const rows = practise.map((each) => {
    const button = element("button", { type: "button", onclick: () => replay(audio, each) }, `▶\ufe0e ${each.word}`);
    button.setAttribute("aria-label", `Hear how you said “${each.word}”`);
    const sound = [`/${each.ipa}/, the “`, element("b", {}, each.letters), `” in “${each.example}”`];
    return element("li", {}, button, element("span", {}, ...sound));
  });
  $("practise").replaceChildren(...rows);
  $("pronunciation").hidden = !rows.length;
}

$("playback").onplay = stopReplay;
