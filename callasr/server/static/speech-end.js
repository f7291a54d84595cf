// Telling from a recording's levels, in dB below full scale, when to stop it. Microphones differ too much for a fixed
// threshold, so a pause is measured against the loudest speech so far.

const DEAD_DB = -65; // a muted microphone stays below this
const VOICE_OVER_ROOM_DB = 10;
const PAUSE_BELOW_VOICE_DB = 15;
const CLICK_MS = 200; // what is loud for less than this is not speech
const PAUSE_MS = 2_000;
const FIRST_WORD_MS = 600; // after less speech than this, the learner may still be thinking
const FIRST_PAUSE_MS = 3_000;
const WAIT_FOR_SPEECH_MS = 8_000;

export class SpeechEnd {
  frames = [];
  elapsed = 0;

  add(db, ms) {
    this.elapsed += ms;
    this.frames.push({ db, ms, end: this.elapsed });
  }

  get isOver() {
    const voice = this.levelHeldFor(CLICK_MS);
    const room = this.levelHeldFor(0.9 * this.elapsed);
    if (voice < DEAD_DB || voice < room + VOICE_OVER_ROOM_DB) return this.elapsed > WAIT_FOR_SPEECH_MS;
    const threshold = Math.max(voice - PAUSE_BELOW_VOICE_DB, room + VOICE_OVER_ROOM_DB / 2);
    const loud = this.frames.filter(({ db }) => db > threshold);
    const pause = length(loud) < FIRST_WORD_MS ? FIRST_PAUSE_MS : PAUSE_MS;
    // The pause must be silent at its end, where a new word would begin. Earlier in it, a click does not count.
    const lately = loud.filter(({ end }) => end > this.elapsed - pause);
    return this.elapsed > pause && length(lately) < CLICK_MS / 2 && !(lately.at(-1)?.end > this.elapsed - pause / 4);
  }

  /** The level that was reached for that long in all. */
  levelHeldFor(ms) {
    const loudestFirst = [...this.frames].sort((a, b) => b.db - a.db);
    return loudestFirst.find((frame) => (ms -= frame.ms) <= 0)?.db ?? -Infinity;
  }
}

const length = (frames) => frames.reduce((sum, { ms }) => sum + ms, 0);
