// Telling the learner that something went wrong. Only messages that were written for them are shown.

import { $ } from "./dom.js";

export class Trouble extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** `retry` is what the button labelled `label` does. Without it there is no button. */
export function showTrouble(error, label, retry) {
  if (!(error instanceof Trouble)) console.error(error);
  $("trouble").hidden = false;
  $("problem").textContent = error instanceof Trouble ? error.message : "Something went wrong. Please try again.";
  Object.assign($("retry"), { textContent: label ?? "", onclick: retry, hidden: !retry });
  $("trouble").scrollIntoView({ block: "nearest" });
  if (retry) $("retry").focus();
}

export function clearTrouble() {
  $("trouble").hidden = true;
}
