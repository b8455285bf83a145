import { PlayStream } from "./stream.js";

/**
 * Finds the event that cost a player their seat while they were away, by watching the table from their last event.
 * @param {{code: string, seq: number, seat: number}} table
 * @param {string | undefined} token
 * @returns {Promise<Api.EventKinds["left"] | undefined>}
 */
export function findDeparture({ code, seq, seat }, token) {
  return new Promise((resolve) => {
    let latest = 0;
    /** @param {Api.EventKinds["left"]} [left] */
    const finish = (left) => {
      stream.close();
      resolve(left);
    };
    const stream = new PlayStream({
      join: () => ({ token, code, watch: true, afterSeq: seq }),
      joined: (joined) => {
        latest = Number(joined.seq ?? 0);
        if (latest === seq) finish();
      },
      event: (event) => {
        if (event.left?.seat === seat) finish(event.left);
        else if (Number(event.seq) >= latest) finish();
      },
      dropped: () => {},
      ended: () => finish(),
    });
  });
}
