// Filters the list of verdicts, keeps the teacher's marks in this browser, and exports them for train-judge.

const COLUMNS = ["Id", "Prompt", "RecResult", "Speaker", "language", "meaning"];
const LABELS = { right: ["correct", "correct"], language: ["incorrect", "correct"], meaning: ["incorrect", "incorrect"] };
const PAGE = 10;

const $ = (id) => document.getElementById(id);
const rows = [...document.querySelectorAll("#answers article")];
const markOf = (row) => row.querySelector("select")?.value ?? "";
const storageKey = `callasr-${$("answers").dataset.fingerprint}`;
let shown = PAGE;

function filter() {
  const fits = (row, field) => !$(field)?.value || row.dataset[field] === $(field).value;
  let matches = 0;
  for (const row of rows) row.hidden = !(fits(row, "learner") && fits(row, "prompt") && ++matches <= shown);
  $("more").hidden = matches <= shown;
}

function countMarks() {
  const count = rows.filter(markOf).length;
  $("export").disabled = !count;
  $("export").textContent = count ? `Export corrections (${count})` : "Export corrections";
}

function exportMarks() {
  const table = [COLUMNS, ...rows.filter(markOf).map((row) => [...JSON.parse(row.dataset.cells), ...LABELS[markOf(row)]])];
  const lines = table.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t") + "\n");
  const href = URL.createObjectURL(new Blob(lines, { type: "text/tab-separated-values" }));
  Object.assign(document.createElement("a"), { href, download: "corrections.tsv" }).click();
}

$("export").onclick = exportMarks;
$("more").onclick = () => {
  shown *= 3;
  filter();
};
$("answers").onchange = () => {
  filter();
  countMarks();
  localStorage.setItem(storageKey, JSON.stringify(rows.map(markOf)));
};
filter();
// Last, because a browser may forbid storage, and all else must still work.
JSON.parse(localStorage.getItem(storageKey) ?? "[]").forEach((mark, index) => {
  if (mark) rows[index].querySelector("select").value = mark;
});
countMarks();
