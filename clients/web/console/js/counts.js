// The live counts since the console was opened. The server keeps no history of them.

import { attempt } from "../../assets/js/ui/widgets.js";
import { admin } from "./key.js";

const EVERY_MS = 2000;
const KEPT_MS = 30 * 60_000;

/**
 * Oldest first. A reading that failed has a `problem` in place of `counts`.
 * @type {{at: number, counts?: V1.Counts, problem?: string}[]}
 */
export const readings = [];

const changes = new EventTarget();

/** Reads the counts for as long as the page is open, whichever part of the console is on show. */
export async function startCounting() {
  await attempt(
    async () => record({ counts: await admin("GetLiveCounts", {}) }),
    (problem) => record({ problem }),
  );
  setTimeout(startCounting, EVERY_MS);
}

/** @param {{counts?: V1.Counts, problem?: string}} reading */
function record(reading) {
  const at = Date.now();
  readings.push({ at, ...reading });
  while (readings[0].at < at - KEPT_MS) readings.shift();
  changes.dispatchEvent(new Event("reading"));
}

/**
 * Calls `draw` now, and after each reading.
 * @param {() => void} draw
 * @param {AbortSignal} signal
 */
export function followCounts(draw, signal) {
  changes.addEventListener("reading", draw, { signal });
  draw();
}
