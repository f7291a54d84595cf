// A learner's place and score in one course, kept on the device. They go by the exercises' keys, so edits move nothing.

import { recall, remember } from "./storage.js";

export class Progress {
  constructor(course) {
    this.key = `progress:${course.id}`;
  }

  /** Read anew each time, since another tab may have added to it. */
  get stored() {
    return recall(this.key) ?? { version: 1, place: null, outcomes: [] };
  }

  get place() {
    return this.stored.place;
  }

  set place(place) {
    remember(this.key, { ...this.stored, place });
  }

  /** "right" or "tried", by the exercise's key. */
  get outcomes() {
    return new Map(this.stored.outcomes);
  }

  note({ key }, accepted) {
    const outcomes = this.outcomes;
    if (outcomes.get(key) !== "right") outcomes.set(key, accepted ? "right" : "tried");
    remember(this.key, { ...this.stored, outcomes: [...outcomes] });
  }

  clear() {
    remember(this.key, null);
  }
}
