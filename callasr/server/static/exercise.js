// The card that shows an exercise, and the one that ends a course.

import { request } from "./api.js";
import { $, showBlob } from "./dom.js";
import { Trouble, clearTrouble, showTrouble } from "./trouble.js";

let shown = null;

/** It is fetched, since an <img> cannot send the access code. */
async function showPicture(exercise) {
  const picture = await request(exercise.image, { read: "blob" }).catch(() => null);
  if (shown !== exercise) return;
  if (picture) return showBlob($("picture"), picture);
  showTrouble(new Trouble("The picture could not be loaded."), "Load it again", () => {
    clearTrouble();
    showPicture(exercise);
  });
}

export function showExercise(exercise, index, count) {
  const { prompt, hint, image, slots } = (shown = exercise);
  $("position").textContent = `Prompt ${index + 1} of ${count} · answer in English`;
  $("prompt").textContent = prompt;
  $("hint").textContent = hint ? `Hint: ${hint}` : "";
  $("slots").textContent = slots.length ? `Use your own words for: ${slots.join("; ")}` : "";
  showBlob($("picture"), null);
  if (image) showPicture(exercise);
  $("end").hidden = true;
  $("exercise").hidden = false;
}

export function showEnd(left, count) {
  shown = null;
  $("end-headline").textContent = left ? "That was the last prompt" : "Well done!";
  $("end-summary").textContent = left ? `You have ${count - left} of ${count} correct.` : "You have finished this course.";
  $("do-rest").textContent = left === 1 ? "Do the one that is left" : `Do the ${left} that are left`;
  $("do-rest").hidden = !left;
  $("exercise").hidden = true;
  $("end").hidden = false;
}
