// The class's counts follow the marks.

function showCounts() {
  const accepted = data.answers.filter((answer) => isAccepted(answer));
  $("share").textContent = `${Math.round((100 * accepted.length) / data.answers.length)}%`;
  for (const table of document.querySelectorAll(".groups")) {
    const [all, right] = [data.answers, accepted].map((answers) => tally(answers, table.dataset.field));
    for (const row of table.querySelectorAll("[data-name]")) {
      const [part, whole] = [right, all].map((counts) => counts.get(row.dataset.name) ?? 0);
      row.querySelector(".score").textContent = `${part} of ${whole}`;
      row.querySelector(".mistake").hidden = part === whole;
      row.querySelector(".bar i").style.width = `${(100 * part) / whole}%`;
    }
  }
}

function tally(answers, field) {
  const counts = new Map();
  for (const answer of answers) counts.set(answer[field], (counts.get(answer[field]) ?? 0) + 1);
  return counts;
}
