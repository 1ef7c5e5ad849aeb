// Where in the battle the reader is, and where they are going.
"use strict";

const LAST = ACTS.length - 1;
const SPEEDS = [1, 2, 4, 0.5];

class Playback {
  /** A whole number is the end of that act, and 2.5 is half-way through act 3. */
  position = 0;
  /** Where play stops. It is never behind the position. */
  goal = 0;
  speed = 1;

  get index() {
    return Math.ceil(this.position);
  }

  /** The last act that has been played to its end, which the words are about. */
  get told() {
    return Math.floor(this.position);
  }

  /** Seconds into the act. */
  get time() {
    return (this.position - this.index + 1) * ACTS[this.index].length;
  }

  get isMoving() {
    return this.position < this.goal;
  }

  /** @param {number} position */
  seek(position) {
    this.position = this.goal = clamp(position, 0, LAST);
  }

  toggle() {
    if (this.isMoving) return this.seek(this.position);
    if (this.position === LAST) this.position = 0;
    this.goal = LAST;
  }

  /**
   * Plays on to the end of a turn. A turn that is already playing is cut short for the next.
   * @param {boolean} atOnce
   */
  next(atOnce) {
    if (this.isMoving) this.seek(this.index);
    const goal = Math.min(LAST, Math.floor(this.position) + 1);
    if (atOnce) this.seek(goal);
    // Just past the whole number, so that a second press knows which turn is playing.
    else [this.position, this.goal] = [Math.min(goal, this.position + 1e-6), goal];
  }

  back() {
    this.seek(this.index - 1);
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.isMoving) return;
    const { length } = ACTS[Math.floor(this.position) + 1];
    this.position = Math.min(this.goal, this.position + (seconds * this.speed) / length);
  }
}
