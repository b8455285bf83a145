// What the page knows of the player's account, beyond their name and token.

import { inLocalTime } from "../text/index.js";
import { identity } from "./identity.js";
import { call, Refused } from "./rpc.js";

const BAN_SPREADS_MS = 1000;

/** @type {Api.Account | undefined} */
let account;
let banNotice = "";

const changes = new EventTarget();

export const ownAccount = () => account;

/** Why and until when the player is banned, in the server's words; empty if they are not. */
export const ownBan = () => banNotice;

/** @param {string | undefined} playerId */
export const hasMuted = (playerId) => Boolean(account?.mutedPlayers?.some(({ id }) => id === playerId));

/** Any failure but a ban leaves things as they were, since the server enforces all of this by itself. */
export async function refreshAccount() {
  if (!identity()) return;
  try {
    ({ account } = await call("AccountService/GetAccount", {}));
    banNotice = "";
    // This replica is about to hear of the ban, and will then put it into words.
    if (account.ban) setTimeout(refreshAccount, BAN_SPREADS_MS);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.reason === "BANNED") banNotice = inLocalTime(error);
  }
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {string | undefined} playerId
 * @param {boolean} muted
 */
export async function setMuted(playerId, muted) {
  await call("AccountService/SetMuted", { playerId, muted });
  await refreshAccount();
}

/**
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onAccountChange(listener, signal) {
  changes.addEventListener("change", listener, { signal });
}
