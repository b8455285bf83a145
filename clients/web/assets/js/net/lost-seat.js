import { RULES_VERSION } from "../game/variants.js";

/**
 * Finds the event that cost a player their seat while they were away, by watching the table from their last event.
 * @param {import("../../sdk/typescript/src/index.js").Client} client
 * @param {{code: string, seq: number, seat: number}} table
 */
export async function findDeparture(client, { code, seq, seat }) {
  /** @type {import("../../sdk/typescript/src/v1.js").Left | undefined} */
  let departure;
  const watching = client.join({ code, watch: true, afterSeq: seq, rulesVersion: RULES_VERSION });
  const stopIfDone = () => (departure || watching.online) && watching.close();
  watching.on("joined", stopIfDone);
  watching.on("event", ({ left }) => {
    if (left?.seat === seat) departure = left;
    stopIfDone();
  });
  await watching.ended.catch(() => {});
  return departure;
}
