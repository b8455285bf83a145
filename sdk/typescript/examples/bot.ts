// Plays one game against two bots: node bot.ts ADDRESS...
import { Client } from "ddz-sdk";

declare const process: { argv: string[] };

const client = new Client(process.argv.slice(2));
const create = { bots: 2, options: { botDelayMs: 200 } };
const session = client.join({ guestName: "typescript", create, waitForReady: true });
session.on("yourTurn", async (turn) => {
  const [best] = await turn.hints(); // Put your own strategy here.
  await turn.act(best);
});
session.on("acted", ({ seat, action }) => console.log(`${session.seq} seat ${seat}`, action?.play ?? "bids"));
session.on("settled", ({ gameId, scores = [] }) => {
  console.log("game", gameId, ...scores.map((score) => score.delta ?? "0"));
  session.leave();
});
await session.ready();
await session.ended;
