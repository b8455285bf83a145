// What the operator has switched off. An element that needs a switch names it in `data-needs`, and account.css hides it.

import { call } from "./rpc.js";

const root = document.documentElement;

/** @param {"guests" | "sign_up" | "quick_match" | "chat" | "player_tables" | "new_games"} name */
export const isOff = (name) => Boolean(root.dataset.off?.split(" ").includes(name));

/** @param {string[]} [switchesOff] from a reply of ListTables */
export function noteSwitches(switchesOff = []) {
  root.dataset.off = switchesOff.join(" ");
}

/** If this fails the page stays as it is, since the server refuses what is off anyway. */
export async function refreshSwitches() {
  const reply = await call("MatchService/ListTables", { pageSize: 1 }).catch(() => undefined);
  if (reply) noteSwitches(reply.switchesOff);
}
