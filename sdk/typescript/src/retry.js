// When to try again, and what may be sent again.

import { REPEATABLE_CALLS } from "./repeatable.js";

/** @import { Int64, PlayRequest } from "./v1.js" */

/** How long a client waits for things, in milliseconds. */
export const DEFAULT_TIMING = {
  /** The pause before another try. It doubles with each failure in a row. */
  firstPause: 100,
  longestPause: 2000,
  /** How long a call or a first join is tried. A session that has joined never gives up. */
  retryFor: 15_000,
  callTimeout: 30_000,
  /** A socket that owes a reply and says nothing for this long is opened again. */
  replyTimeout: 10_000,
  pingInterval: 15_000,
};

/** @typedef {typeof DEFAULT_TIMING} Timing */

/**
 * The jitter spreads out the clients of a replica that has died.
 * @param {Timing} timing
 * @param {number} failures
 */
export function pauseAfter({ firstPause, longestPause }, failures) {
  return Math.min(firstPause * 2 ** failures, longestPause) * (0.5 + Math.random() / 2);
}

/**
 * @param {string} method
 * @param {{turn?: Int64, idempotencyKey?: string}} request
 */
export function isRepeatableCall(method, { turn, idempotencyKey }) {
  return REPEATABLE_CALLS.has(method) || Boolean(Number(turn) || idempotencyKey);
}

/**
 * An act that names its turn happens once at most, and the others here set a state or only ask.
 * @param {PlayRequest} request
 */
export function isRepeatableRequest({ act, turn, hint, ready, trustee, leave }) {
  return act ? Number(turn) > 0 : [hint, ready, trustee, leave].some((value) => value !== undefined);
}
