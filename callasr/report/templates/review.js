// The list of verdicts to check: its filters, and the controls that mark an answer.

const PAGE = 20;
let shown = PAGE;

function certainty({ doubt }) {
  return doubt === null ? "" : `The judge is ${doubt > 0.25 ? "unsure" : doubt > 0.05 ? "fairly sure" : "sure"}`;
}

function listed(answer) {
  const article = document.importNode(builtArticles.get(answer.id), true);
  const [choice, transcript] = document.importNode($("controls").content, true).children;
  const note = (text) => Object.assign(document.createElement("div"), { className: "faint", textContent: text });
  article.querySelector(".about").textContent = [answer.learner, answer.prompt, answer.id].filter(Boolean).join(" · ");
  article.querySelector(".outcome").append(note(""));
  if (answer.firstGuess) article.querySelector(".advice").after(note(`The recogniser's own choice: ${answer.firstGuess}`));
  choice.setAttribute("aria-label", `Your verdict on ${answer.id}`);
  choice.onchange = () => mark(answer, { choice: choice.value });
  if (answer.prompt) article.querySelector(".tools").append(choice);
  if (answer.spoken) {
    transcript.querySelector("input").oninput = ({ target }) => mark(answer, { said: target.value });
    transcript.querySelector("button").onclick = () => mark(answer, { said: answer.heard || "*silence" });
    article.append(transcript);
  }
  return article;
}

function mark(answer, change) {
  setMark(answer, change);
  showMarks();
}

function showMarks() {
  for (const article of $("list").children) {
    const answer = answerById.get(article.dataset.id);
    const { choice, said } = markOf(answer);
    showMark(article, answer);
    article.querySelector(".outcome .faint").textContent = choice ? "by the teacher" : certainty(answer);
    for (const select of article.querySelectorAll("select")) select.value = choice;
    for (const input of article.querySelectorAll("input")) {
      input.closest(".transcript").hidden = !choice;
      if (input.value !== said) input.value = said;
    }
  }
  showExport();
  showCounts();
  readyToPrint();
}

function showList() {
  const fits = (filter, value) => ["", value].includes($(filter).value);
  const matches = data.answers.filter(
    (answer) =>
      fits("learner", answer.learner) && fits("prompt", answer.prompt) && fits("checked", markOf(answer).choice ? "yes" : "no"),
  );
  $("list").replaceChildren(...matches.slice(0, shown).map(listed));
  $("none").hidden = matches.length > 0;
  $("more").hidden = matches.length <= shown;
  $("more").textContent = `Show more (${matches.length - shown} left)`;
  showMarks();
}

for (const filter of ["learner", "prompt", "checked"]) {
  $(filter).onchange = () => {
    shown = $("learner").value ? 10 * PAGE : PAGE; // a teacher goes through all of one learner's answers
    showList();
  };
}
$("more").onclick = () => {
  shown *= 3;
  showList();
};
$("export").onclick = exportMarks;
addEventListener("storage", () => {
  loadMarks();
  showMarks();
});
loadMarks();
showList();
