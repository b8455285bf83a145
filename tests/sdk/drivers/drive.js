// The TypeScript side of ../driver.py.
import { createInterface } from "node:readline";
import { Client, Refused } from "ddz-sdk";

const [address, token, replyTimeout] = process.argv.slice(2);
const timing = { replyTimeout: replyTimeout * 1000, pingInterval: 300 };
const client = new Client(address, { token, language: "zh", timing });
let session;
let turn;
let updates;
let wake = () => {};

function join(target) {
  const own = [];
  const joining = client.join(target);
  const report = (kind, value, live) => {
    own.push({ kind, value, seq: joining.seq, live });
    wake();
  };
  for (const kind of ["joined", "yourTurn", "ended"]) joining.on(kind, (value) => report(kind, value));
  joining.on("interrupted", ({ reason }) => report("interrupted", reason));
  joining.on("event", ({ seq, ...kinds }, live) => report(...Object.entries(kinds)[0], live));
  [session, updates] = [joining, own];
}

async function next() {
  while (updates.length === 0) {
    await new Promise((resolve) => {
      wake = resolve;
    });
  }
  const update = updates.shift();
  if (update.value instanceof Refused) throw update.value;
  if (update.kind === "yourTurn") turn = update.value;
  return update;
}

const commands = {
  join,
  next,
  request: (request) => session.request(request),
  play: async () => turn.act((await turn.hints())[0]),
  ready: () => session.ready(),
  leave: async () => {
    await session.leave();
    updates = updates.slice(-1);
  },
  view: () => session.view(),
  token: () => client.token,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [, name, argument] = /^(\S+) (.*)$/.exec(line);
  const obey = commands[name] ?? ((request) => client.call(name, request));
  try {
    console.log(JSON.stringify({ ok: (await obey(JSON.parse(argument))) ?? null }));
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    console.log(JSON.stringify({ refused: { ...error, message: error.message } }));
  }
}
