// The numbered list of prompts, what is done of it, and its search.

import { $, element } from "./dom.js";
import { linkTo } from "./links.js";

const STATES = { right: "✓ done", tried: "tried" };
let items = [];
let summary = "";

/** Neither case nor accents count. */
const plain = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ß", "ss");

export function listPrompts({ id, exercises }) {
  items = exercises.map(({ key, prompt }, index) => {
    const state = element("span", {});
    const number = element("span", {}, `${index + 1}`);
    const link = element("a", { href: linkTo(id, key) }, number, element("bdi", {}, prompt), state);
    return { key, link, state, row: element("li", {}, link), words: plain(`${index + 1} ${prompt} ${key}`) };
  });
  $("prompts").replaceChildren(...items.map(({ row }) => row));
}

export function showProgress(outcomes, current) {
  for (const { key, link, state } of items) {
    Object.assign(state, { className: outcomes.get(key) ?? "", textContent: STATES[outcomes.get(key)] ?? "" });
    if (key === current) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  const right = items.filter(({ key }) => outcomes.get(key) === "right").length;
  Object.assign($("progress"), { max: items.length, value: right });
  $("tally").textContent = `${right} of ${items.length} correct`;
  summary = `All prompts: ${right} done, ${items.length - right} left`;
  search();
}

export function closeList() {
  $("search").value = "";
  $("all").open = false;
  search();
}

function search() {
  const wanted = plain($("search").value).split(/\s+/).filter(Boolean);
  for (const { row, words } of items) row.hidden = !wanted.every((word) => words.includes(word));
  const found = items.filter(({ row }) => !row.hidden).length;
  $("left").textContent = wanted.length ? `Prompts found: ${found}` : summary;
}

$("search").oninput = () => {
  search();
  $("all").open = true;
  $("navigation").scrollIntoView({ block: "nearest" });
};
$("search").onkeydown = (event) => {
  if (event.key !== "Enter" || !$("search").value.trim()) return;
  event.preventDefault(); // or it would also press the button that gets the focus
  items.find(({ row }) => !row.hidden)?.link.click();
};
$("all").ontoggle = () => {
  $("prompts").scrollTop = $("prompts").querySelector("[aria-current]")?.offsetTop - $("prompts").clientHeight / 3;
};
