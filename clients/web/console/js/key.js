// The operator's key, and the calls made with it.

import { Code, call, Refused, refusedWith } from "../../assets/js/net/rpc.js";
import { t } from "./text/index.js";

/** In sessionStorage, so that the key outlasts a reload but not its tab. */
const STORED_AS = "ddz.v1.adminKey";

/** @type {{secret: string, key: V1.AdminKey, calls: string[]} | undefined} */
let held;

export const ownKey = () => held?.key;

/**
 * Whether the key's role allows any of these calls. The server checks too; this only decides what is shown.
 * @param {AdminCall[]} methods
 */
export const may = (...methods) => methods.some((method) => held?.calls.includes(method));

/** A browser that forbids storage asks for the key again after each reload. */
function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} typed */
export async function signIn(typed) {
  const secret = typed
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .trim()
    .replace(/^Bearer\s+/i, "");
  // No header can carry anything else, and the browser's own error would read as a server that is down.
  if (!/^[ -~]+$/.test(secret)) throw new Refused({ message: t.notAKey });
  const { key = {}, calls = [] } = await call("AdminService/GetOwnKey", {}, secret);
  held = { secret, key, calls };
  storage()?.setItem(STORED_AS, secret);
}

/** Signs in with the key from before a reload, if there was one. */
export async function resume() {
  const secret = storage()?.getItem(STORED_AS);
  if (!secret) return;
  await signIn(secret).catch((error) => {
    if (refusedWith(error, Code.unauthenticated)) storage()?.removeItem(STORED_AS);
    throw error;
  });
}

/** The reload leaves nothing behind of what the key has read. */
export function signOut() {
  storage()?.removeItem(STORED_AS);
  location.reload();
}

/**
 * @template {AdminCall} Method
 * @param {Method} method
 * @param {Api.Calls[`AdminService/${Method}`]["request"]} request
 * @returns {Promise<Api.Calls[`AdminService/${Method}`]["reply"]>}
 */
export async function admin(method, request) {
  try {
    return /** @type {any} */ (await call(`AdminService/${method}`, request, held?.secret ?? ""));
  } catch (error) {
    // The key has been revoked. After the reload, `resume` is refused too, and the sign-in page says why.
    if (refusedWith(error, Code.unauthenticated)) location.reload();
    throw error;
  }
}
