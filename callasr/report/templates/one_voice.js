// Playing one recording pauses the others.
document.addEventListener(
  "play",
  ({ target }) => document.querySelectorAll("audio").forEach((audio) => audio === target || audio.pause()),
  true, // the event does not bubble
);
