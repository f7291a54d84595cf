// Filters the list of verdicts, keeps the teacher's marks in this browser, and exports them for train-judge.

const COLUMNS = ["Id", "Prompt", "RecResult", "Speaker", "Transcription", "language", "meaning"];
const LABELS = { right: ["correct", "correct"], language: ["incorrect", "correct"], meaning: ["incorrect", "incorrect"] };
const PAGE = 10;

const $ = (id) => document.getElementById(id);
const rows = [...document.querySelectorAll("#answers article")];
const markOf = (row) => row.querySelector("select")?.value ?? "";
const saidIn = (row) => row.querySelector("input")?.value.trim() ?? "";
const storageKey = `callasr-${$("answers").dataset.fingerprint}`;
let shown = PAGE;

function filter() {
  const fits = (row, field) => !$(field)?.value || row.dataset[field] === $(field).value;
  let matches = 0;
  for (const row of rows) row.hidden = !(fits(row, "learner") && fits(row, "prompt") && ++matches <= shown);
  $("more").hidden = matches <= shown;
}

function showMarks() {
  for (const row of rows) {
    const transcript = row.querySelector(".transcript");
    if (!transcript) continue;
    transcript.hidden = !markOf(row);
    // If the recogniser misheard "three" as "two", a bare "Right" would teach the judge that "two" is right.
    const overruled = String(markOf(row) === "right") !== row.dataset.accept;
    transcript.querySelector("input").required = !transcript.hidden && overruled;
  }
  const count = rows.filter(markOf).length;
  $("export").disabled = !count;
  $("export").textContent = count ? `Export corrections (${count})` : "Export corrections";
}

function keepMarks() {
  showMarks();
  localStorage.setItem(storageKey, JSON.stringify(rows.map((row) => [markOf(row), saidIn(row)])));
}

function cellsOf(row) {
  const said = saidIn(row).replace(/^[=+@-]/, "'$&"); // or a spreadsheet would run it
  return [...JSON.parse(row.dataset.cells), said, ...LABELS[markOf(row)]];
}

function exportMarks() {
  const unanswered = document.querySelector("#answers input:invalid");
  if (unanswered) {
    unanswered.closest("article").hidden = false;
    return unanswered.reportValidity();
  }
  const table = [COLUMNS, ...rows.filter(markOf).map(cellsOf)];
  const lines = table.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t") + "\n");
  const sheet = new Blob(["\ufeff", ...lines], { type: "text/tab-separated-values" }); // the mark tells Excel that it is UTF-8
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(sheet), download: "corrections.tsv" }).click();
}

$("export").onclick = exportMarks;
$("more").onclick = () => {
  shown *= 3;
  filter();
};
$("answers").onchange = ({ target }) => (target.closest("article") ? keepMarks() : filter());
for (const button of document.querySelectorAll(".transcript button")) {
  button.onclick = () => {
    button.parentElement.querySelector("input").value = button.value;
    keepMarks();
  };
}
filter();
// Last, because a browser may forbid storage, and all else must still work.
JSON.parse(localStorage.getItem(storageKey) ?? "[]").forEach(([mark, said], index) => {
  if (mark) rows[index].querySelector("select").value = mark;
  if (said) rows[index].querySelector("input").value = said;
});
showMarks();
