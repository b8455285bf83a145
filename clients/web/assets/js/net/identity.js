import { recall, remember } from "../storage.js";
import { Code, call, refusedWith } from "./rpc.js";

const TOKENS_SHELVED = 4;

/** @returns {string[]} the tokens that the server has rejected, oldest first */
const shelved = () => recall("shelvedTokens", []);

/** @returns {Api.Credentials | undefined} */
export function identity() {
  return recall("identity", undefined);
}

/** Follows the player to a newer token, but not to whoever signs in next, perhaps in another tab. */
export function tokenOfPresentPlayer() {
  let held = identity();
  return {
    load() {
      if (identity()?.player.id === held?.player.id) held = identity();
      return held?.token ?? "";
    },
    save() {},
  };
}

/** @param {Api.Credentials} credentials */
function keep({ player, token }) {
  remember("identity", { player, token });
}

export function forgetIdentity() {
  remember("identity", null);
  remember("shelvedTokens", null);
}

/** @param {string} name */
export async function becomeGuest(name) {
  keep(await call("AccountService/CreateGuest", { name }, ""));
}

/**
 * Gives the guest a password, so that their scores carry over. Resolves with their recovery code.
 * @param {string} name
 * @param {string} password
 */
export async function register(name, password) {
  if (!identity()) await becomeGuest(name);
  const registered = await call("AccountService/Register", { name, password });
  keep(registered);
  return registered.recoveryCode;
}

/**
 * Sets a new password, and resolves with the next recovery code.
 * @param {string} name
 * @param {string} recoveryCode
 * @param {string} newPassword
 */
export async function recover(name, recoveryCode, newPassword) {
  const recovered = await call("AccountService/RecoverAccount", { name, recoveryCode, newPassword }, "");
  keep(recovered);
  return recovered.recoveryCode;
}

/** @param {string} name */
export async function changeName(name) {
  keep(await call("AccountService/ChangeName", { name }));
}

/**
 * @param {string} oldPassword
 * @param {string} newPassword
 */
export async function changePassword(oldPassword, newPassword) {
  const player = identity()?.player;
  const { token } = await call("AccountService/ChangePassword", { oldPassword, newPassword });
  if (player) keep({ player, token });
}

/**
 * @param {string} name
 * @param {string} password
 */
export async function signIn(name, password) {
  keep(await call("AccountService/SignIn", { name, password }, ""));
}

/** The token is a guest's only key, and the server that rejects it may just have the wrong secret for a while. */
export function shelveIdentity() {
  const token = identity()?.token;
  if (token) remember("shelvedTokens", [...shelved(), token].slice(-TOKENS_SHELVED));
  remember("identity", null);
}

/** Keeps a returning player's token from expiring. With no working token, it tries those rejected on earlier visits. */
export async function renewIdentity() {
  const earlier = shelved();
  const current = identity()?.token;
  if (current) await renew(current);
  for (const token of earlier) {
    if (identity()) return;
    await renew(token);
  }
}

/** @param {string} token */
async function renew(token) {
  try {
    keep(await call("AccountService/RenewToken", {}, token));
    const others = shelved().filter((other) => other !== token);
    remember("shelvedTokens", others);
  } catch (error) {
    if (refusedWith(error, Code.unauthenticated)) shelveIdentity();
  }
}
