import { recall, remember } from "../storage.js";
import { Code, call, refusedWith } from "./rpc.js";

/** @returns {Api.Credentials | undefined} */
export function identity() {
  return recall("identity", undefined);
}

/** @param {Api.Credentials} credentials */
function keep({ player, token }) {
  remember("identity", { player, token });
}

export function forgetIdentity() {
  remember("identity", null);
}

/** @param {string} name */
export async function becomeGuest(name) {
  keep(await call("AccountService/CreateGuest", { name }));
}

/**
 * Gives the guest a password, so that their scores carry over.
 * @param {string} name
 * @param {string} password
 */
export async function register(name, password) {
  if (!identity()) await becomeGuest(name);
  keep(await call("AccountService/Register", { name, password }, identity()?.token));
}

/**
 * @param {string} name
 * @param {string} password
 */
export async function signIn(name, password) {
  keep(await call("AccountService/SignIn", { name, password }));
}

/** The token is a guest's only key, and the server that rejects it may just have the wrong secret for a while. */
export function shelveIdentity() {
  if (identity()) remember("shelvedIdentity", identity());
  forgetIdentity();
}

/** Keeps a returning player's token from expiring. With no working token, it tries the one that was last rejected. */
export async function renewIdentity() {
  const shelved = recall("shelvedIdentity", /** @type {Api.Credentials | undefined} */ (undefined));
  const current = identity();
  const renewed = async (/** @type {Api.Credentials} */ { token }) => {
    try {
      keep(await call("AccountService/RenewToken", {}, token));
      return true;
    } catch (error) {
      if (refusedWith(error, Code.unauthenticated)) shelveIdentity();
      return false;
    }
  };
  if (current) await renewed(current);
  if (shelved && !identity() && (await renewed(shelved))) remember("shelvedIdentity", current ?? null);
}
