// The practice page: which course and prompt it shows, and how the learner moves between them.

import { focusAnswer, setTask } from "./answering.js";
import { request } from "./api.js";
import { $, element } from "./dom.js";
import { showEnd, showExercise } from "./exercise.js";
import { END, linkTo, linked } from "./links.js";
import { Progress } from "./progress.js";
import { closeList, listPrompts, showProgress } from "./prompt-list.js";
import { recall, remember } from "./storage.js";
import { Trouble, showTrouble } from "./trouble.js";

let course = null;
let progress = null;
let position = 0; // one past the last exercise is the end

const keyAt = (index) => course.exercises[index]?.key ?? END;
const indexOf = (key) => (key === END ? course.exercises.length : course.exercises.findIndex((each) => each.key === key));

/** The positions of the exercises that have not been answered correctly. */
function left() {
  const outcomes = progress.outcomes;
  return [...course.exercises.keys()].filter((index) => outcomes.get(keyAt(index)) !== "right");
}

function showScore() {
  showProgress(progress.outcomes, keyAt(position));
  $("restart").hidden = !progress.outcomes.size;
}

function goTo(index) {
  const [exercise, count] = [course.exercises[index], course.exercises.length];
  position = index;
  progress.place = keyAt(index);
  history.replaceState(null, "", linkTo(course.id, keyAt(index)));
  const onJudged = (accepted) => {
    progress.note(exercise, accepted);
    showScore();
  };
  setTask(exercise && { course: course.id, prompt: exercise.key, onJudged, onRefused: noticeEdits });
  if (exercise) showExercise(exercise, index, count);
  else showEnd(left().length, count);
  $("previous").disabled = index === 0;
  $("next").disabled = index === count;
  showScore();
}

function startOn(index) {
  goTo(index);
  closeList();
  scrollTo(0, 0);
  if (keyAt(index) === END) $(left().length ? "do-rest" : "end").focus();
  else focusAnswer();
}

/** An answer is refused if the teacher has taken its prompt out since the page was opened. */
async function noticeEdits() {
  const [key, place] = [keyAt(position), position];
  const now = await request(`v1/courses/${encodeURIComponent(course.id)}`).catch(() => null);
  if (!now || key !== keyAt(position) || now.exercises.some((each) => each.key === key)) return;
  useCourse(now);
  startOn(Math.min(place, now.exercises.length));
  showTrouble(new Trouble("Your teacher has just changed this prompt."));
}

function useCourse(loaded) {
  course = loaded;
  progress = new Progress(course);
  remember("course", ($("courses").value = course.id));
  document.title = $("title").textContent = course.title;
  listPrompts(course);
  $("navigation").hidden = false;
}

async function loadCourse(wanted) {
  const { courses, audio } = await request("v1/courses");
  if (!courses.length) throw new Trouble("There is no course here yet. Ask your teacher.");
  const ids = courses.map(({ id }) => id);
  const id = [wanted, recall("course")].find((each) => ids.includes(each)) ?? ids[0];
  const loaded = await request(`v1/courses/${encodeURIComponent(id)}`);
  $("courses").replaceChildren(...courses.map((each) => element("option", { value: each.id }, each.title)));
  $("courses").hidden = courses.length < 2;
  $("record").hidden = !audio;
  $("answer").placeholder = audio ? "Or type it here" : "Type your answer";
  return loaded;
}

/** Show what the address names, or else the place where the learner was. */
async function followLink() {
  const [hash, link] = [location.hash, linked()];
  try {
    const loaded = course && (link.course ?? course.id) === course.id ? course : await loadCourse(link.course);
    if (hash !== location.hash) return;
    if (loaded !== course) useCourse(loaded);
    startOn([link.prompt, progress.place].map(indexOf).find((index) => index >= 0) ?? 0);
  } catch (error) {
    showTrouble(error, "Load the course again", followLink);
  }
}

$("previous").onclick = () => goTo(position - 1);
$("next").onclick = () => goTo(position + 1);
$("move-on").onclick = () => startOn(left().find((index) => index > position) ?? course.exercises.length);
$("do-rest").onclick = () => startOn(left()[0] ?? 0);
$("courses").onchange = () => (location.hash = linkTo($("courses").value));
$("prompts").onclick = ({ target }) => target.closest("[aria-current]") && startOn(position); // its address is no change
$("restart").onclick = () => {
  if (!confirm("Start this course again? Your score goes back to 0.")) return;
  progress.clear();
  startOn(0);
};
addEventListener("keydown", (event) => event.key === "Enter" && event.repeat && event.preventDefault());
addEventListener("hashchange", followLink);
followLink();
