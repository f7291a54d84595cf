// Answers and learners' sheets as the marks have changed them. While a learner is chosen, only their sheet is printed.

const NOTES = { right: "this right", language: "the English as wrong", meaning: "the meaning as wrong" };
const answerById = new Map(data.answers.map((answer) => [answer.id, answer]));
const builtArticles = new Map([...$("sheets").content.querySelectorAll("article")].map((each) => [each.dataset.id, each]));

function showMark(article, answer) {
  const [mark, { built }] = [markOf(answer), answer];
  const words = (each) => (each.choice && each.said.trim()) || answer.heard;
  const agreesWithJudge = !built.choice && isAccepted(answer) === answer.judgeAccepted;
  if ((mark.choice === built.choice || agreesWithJudge) && words(mark) === words(built)) {
    for (const part of [".verdict", ".said", ".advice"]) {
      article.querySelector(part).replaceWith(builtArticles.get(answer.id).querySelector(part).cloneNode(true));
    }
    return;
  }
  const [className, textContent] = isAccepted(answer) ? ["verdict accept", "Accepted"] : ["verdict reject", "Rejected"];
  Object.assign(article.querySelector(".verdict"), { className, textContent });
  article.querySelector(".said").textContent = words(mark);
  article.querySelector(".advice").textContent = mark.choice ? `The teacher marked ${NOTES[mark.choice]}.` : "";
  article.querySelector(".advice").classList.add("faint");
}

function markedSheet(built) {
  const sheet = document.importNode(built, true);
  for (const article of sheet.querySelectorAll("article")) {
    if (answerById.has(article.dataset.id)) showMark(article, answerById.get(article.dataset.id));
    article.querySelector("audio")?.remove();
  }
  sheet.querySelector(".accepted").textContent = sheet.querySelectorAll(".accept").length;
  return sheet;
}

function readyToPrint(wanted = (learner) => learner === $("learner").value) {
  const sheets = [...$("sheets").content.querySelectorAll(".sheet")].filter((sheet) => wanted(sheet.dataset.learner));
  $("to-print").replaceChildren(...sheets.map(markedSheet));
  $("print").textContent = $("learner").value ? "Print this learner's sheet" : "Print each learner's sheet";
}

$("print").onclick = () => {
  if (!$("learner").value) readyToPrint(() => true);
  print();
};
addEventListener("afterprint", () => readyToPrint());
