// The teacher's marks: { choice, said, time }. The browser keeps each under its own key, so tabs cannot erase each other's.

const PREFIX = "callasr-mark-";
const made = new Map(); // by key: the marks that were made in this browser
let storageWorks = true;

function loadMarks() {
  try {
    for (const name of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const [key, mark] = [name.slice(PREFIX.length), JSON.parse(localStorage.getItem(name))];
      if (mark.time > (made.get(key)?.time ?? "")) made.set(key, mark);
    }
  } catch {
    storageWorks = false;
  }
}

/** The later of the browser's mark and the one that the report was built with. */
function markOf({ key, built }) {
  return made.get(key)?.time > built.time ? made.get(key) : built;
}

function setMark(answer, change) {
  loadMarks();
  const old = markOf(answer);
  // It must count as the later one even if the old one was made by a clock that is ahead.
  const time = new Date(Math.max(Date.now(), (Date.parse(old.time) || 0) + 1)).toISOString();
  made.set(answer.key, { ...old, ...change, time });
  try {
    localStorage.setItem(PREFIX + answer.key, JSON.stringify(made.get(answer.key)));
  } catch {
    storageWorks = false;
  }
}

function isAccepted(answer, mark = markOf(answer)) {
  return mark.choice ? mark.choice === "right" : answer.judgeAccepted;
}
