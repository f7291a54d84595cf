// An export holds every mark that the report knows, old and new, so it can take the place of an earlier one.

const LABELS = {
  "": ["", ""], // a mark that was withdrawn
  right: ["correct", "correct"],
  language: ["incorrect", "correct"],
  meaning: ["incorrect", "incorrect"],
};

function cellsOf(answer) {
  const { choice, said, time } = markOf(answer);
  const [language, meaning] = LABELS[choice];
  const Transcription = said.trim().replace(/^'*\s*[=+@-]/, "'$&"); // or a spreadsheet would run it
  const filled = { Transcription, language, meaning, Marked: time };
  return data.columns.map((column, index) => filled[column] ?? answer.cells[index]);
}

function exportMarks() {
  loadMarks();
  const marked = data.answers.filter((answer) => markOf(answer).choice || markOf(answer).time);
  const table = [data.columns, ...data.others, ...marked.map(cellsOf)];
  const lines = table.map((cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join("\t") + "\n");
  const sheet = new Blob(["\ufeff", ...lines], { type: "text/tab-separated-values" }); // the mark tells Excel that it is UTF-8
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(sheet), download: data.file }).click();
}

function showExport() {
  const checked = data.answers.filter((answer) => markOf(answer).choice).length;
  const unsaved = data.answers.filter((answer) => markOf(answer) !== answer.built).length;
  $("export").disabled = !checked && !unsaved;
  $("export").textContent = checked ? `Export corrections (${checked})` : "Export corrections";
  $("unsaved").hidden = !unsaved;
  const marks = unsaved === 1 ? "1 mark is" : `${unsaved} marks are`;
  const where = storageWorks ? "kept in this browser only" : "lost when this page closes, as the browser stores nothing";
  $("unsaved").querySelector("b").textContent = `${marks} ${where}.`;
}
