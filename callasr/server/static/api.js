// Calls to the service. Each one ends, with a reply or with a Trouble.

import { $ } from "./dom.js";
import { recall, remember } from "./storage.js";
import { Trouble, clearTrouble, showTrouble } from "./trouble.js";

const TIME_LIMIT_MS = 20_000;
const RETRY_MS = 2_000;
const MESSAGES = {
  408: "Your connection is too slow.",
  413: "That was too long. Please give a shorter answer.",
  422: "That answer could not be checked. Please try again.",
  503: "The service is busy. Please wait a moment.",
};
let signingIn = null;

/** Ask for the access code. Requests that are refused meanwhile wait for the same answer. */
function signIn() {
  $("sign-in").hidden = false;
  $("token").select();
  $("token").focus();
  return (signingIn ??= new Promise((resolve) => {
    $("sign-in").onsubmit = (event) => {
      event.preventDefault();
      remember("token", $("token").value.trim().replace(/[^!-~]/g, "?"), "sessionStorage"); // a header must be ASCII
      $("sign-in").hidden = true;
      clearTrouble();
      signingIn = null;
      resolve();
    };
  }));
}

/** One exchange, within the time limit. `read` names the method that reads the reply. */
async function exchange(path, { body, read = "json" }, token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIME_LIMIT_MS);
  try {
    const reply = await fetch(path, { method: body ? "POST" : "GET", body, headers, signal: limit.signal });
    return { status: reply.status, content: reply.ok ? await reply[read]() : null };
  } catch {
    if (limit.signal.aborted) throw new Trouble("The service did not answer in time.");
    throw new Trouble("The service cannot be reached. Check your connection.");
  } finally {
    clearTimeout(timer);
  }
}

/** While the service is busy or starting, this calls `onBusy` and tries again for as long as that returns true. */
export async function request(path, options = {}, onBusy = () => true) {
  for (const started = Date.now(); ; ) {
    const token = recall("token", "sessionStorage");
    const { status, content } = await exchange(path, options, token);
    if (content) return content;
    if (status === 401) {
      if (token) showTrouble(new Trouble("That access code is not right."));
      await signIn();
    } else if (status === 503 && Date.now() - started < TIME_LIMIT_MS && onBusy()) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    } else {
      throw new Trouble(MESSAGES[status] ?? "The service has a problem. If it lasts, tell your teacher.", status);
    }
  }
}
