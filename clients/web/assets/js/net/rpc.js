// The page's way to the server: the SDK, with the page's address, language and words.

import { Client, Code, Refused } from "../../sdk/typescript/src/index.js";
import { recall } from "../storage.js";
import { language, t } from "../text/index.js";

/** @import { TokenStore } from "../../sdk/typescript/src/index.js" */
/** @import { Calls } from "../../sdk/typescript/src/v1.js" */

export { Code, Refused };

/**
 * Whether `error` is a refusal with one of these reasons or codes.
 * @param {unknown} error
 * @param {(string | number)[]} causes
 */
export function refusedWith(error, ...causes) {
  return error instanceof Refused && (causes.includes(error.reason) || causes.includes(error.code));
}

/**
 * Makes an error's message fit to show. The server words its own refusals, but the SDK's are for programmers.
 * @template T
 * @param {T} error
 */
export function inPlayersWords(error) {
  if (!(error instanceof Refused)) return error;
  if (error.reason === "UNREACHABLE") error.message = t.unreachable;
  else if (error.reason === "NO_WEBSOCKET") error.message = t.noSocket;
  else error.message ||= t.serverError;
  return error;
}

/**
 * The token is renewed by identity.js, which also keeps those that the server rejects.
 * @param {string | TokenStore} token
 * @param {number} retryFor
 */
export function connect(token, retryFor) {
  return new Client(new URL(".", location.href).href, { token, language, renewToken: false, timing: { retryFor } });
}

/** @returns {string} */
const storedToken = () => recall("identity", { token: "" }).token;

/**
 * Makes a unary call. A failure is shown at once, and the player may try again.
 * @template {keyof Calls} Method
 * @param {Method} method
 * @param {Calls[Method]["request"]} request
 * @param {string} [token] the player's by default, even where none is needed, so that rate limits count by player
 * @returns {Promise<Api.Reply<Method>>}
 */
export async function call(method, request, token = storedToken()) {
  try {
    return /** @type {Api.Reply<Method>} */ (await connect(token, 0).call(method, request));
  } catch (error) {
    throw inPlayersWords(error);
  }
}
