/** @import { Timestamp, TurnStarted } from "./v1.js" */

/** A slower pong says too little about the time. */
const SLOWEST_PONG_MS = 2000;

/** An estimate of the server's clock. Deadlines are by that clock, and this device's may be wrong. */
export class ServerClock {
  #ahead = 0;
  /** A 0.1.0 server never states its time. */
  #stated = false;

  now() {
    return Date.now() + this.#ahead;
  }

  /**
   * @param {Timestamp | undefined} serverTime
   * @param {number} [roundTrip] how long the question and its answer took
   */
  set(serverTime, roundTrip = 0) {
    if (!serverTime || roundTrip < 0 || roundTrip > SLOWEST_PONG_MS) return;
    this.#ahead = Date.parse(serverTime) + roundTrip / 2 - Date.now();
    this.#stated = true;
  }

  /**
   * For want of a stated time, supposes that this turn began just now.
   * @param {TurnStarted} turn
   */
  guess({ deadline, seconds }) {
    if (deadline && seconds && !this.#stated) this.#ahead = Date.parse(deadline) - seconds * 1000 - Date.now();
  }
}
