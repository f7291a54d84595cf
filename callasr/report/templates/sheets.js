// Answers and learners' sheets as the marks have changed them. While a learner is chosen, only their sheet is printed.

const NOTES = { right: "this right", language: "the English as wrong", meaning: "the meaning as wrong" };
const answerById = new Map(data.answers.map((answer) => [answer.id, answer]));
const builtArticles = new Map([...$("sheets").content.querySelectorAll("article")].map((each) => [each.dataset.id, each]));

function showMark(article, answer) {
  const [mark, accepted, built] = [markOf(answer), isAccepted(answer), builtArticles.get(answer.id)];
  const [said, advice] = [".said", ".advice"].map((part) => article.querySelector(part));
  Object.assign(article.querySelector(".verdict"), {
    className: `verdict ${accepted ? "accept" : "reject"}`,
    textContent: accepted ? "Accepted" : "Rejected",
  });
  const words = (each) => (each.choice && each.said.trim()) || answer.heard;
  if (accepted === isAccepted(answer, answer.built) && words(mark) === words(answer.built)) {
    said.replaceWith(built.querySelector(".said").cloneNode(true));
    advice.replaceWith(built.querySelector(".advice").cloneNode(true));
  } else {
    said.textContent = words(mark);
    advice.textContent = mark.choice ? `The teacher marked ${NOTES[mark.choice]}.` : "";
    advice.classList.add("faint");
  }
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
