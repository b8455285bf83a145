import { recall } from "../storage.js";
import { language, t } from "../text/index.js";

/** The gRPC codes that the page acts on, under their Connect names. */
export const Code = {
  not_found: 5,
  permission_denied: 7,
  resource_exhausted: 8,
  unimplemented: 12,
  unavailable: 14,
  unauthenticated: 16,
};

/** A refusal from the server, or a failure to reach it. The message is fit to show. */
export class Refused extends Error {
  /** @param {Api.Refusal} refusal */
  constructor({ message, reason = "", code = 0, metadata = {} }) {
    super(message || t.serverError);
    this.reason = reason;
    this.code = code;
    this.metadata = metadata;
  }

  /** The player moved on before the answer came, so there is nothing to tell them. */
  static cancelled() {
    return new Refused({ reason: "CANCELLED" });
  }

  static unreachable() {
    return new Refused({ message: t.unreachable, code: Code.unavailable });
  }
}

/**
 * Whether `error` is a refusal with one of these reasons or codes.
 * @param {unknown} error
 * @param {(string | number)[]} causes
 */
export function refusedWith(error, ...causes) {
  return error instanceof Refused && (causes.includes(error.reason) || causes.includes(error.code));
}

const TIMEOUT_MS = 30_000;

/** @returns {string | undefined} */
const storedToken = () => recall("identity", { token: undefined }).token;

/**
 * Makes a unary call, as JSON in the Connect protocol.
 * @template {keyof Api.Replies} Method
 * @param {Method} method
 * @param {object} request
 * @param {string} [token] the player's by default, even where none is needed, so that rate limits count by player
 * @returns {Promise<Api.Replies[Method]>}
 */
export async function call(method, request, token = storedToken()) {
  const headers = new Headers({ "content-type": "application/json", "accept-language": language });
  if (token) headers.set("authorization", `Bearer ${token}`);
  let response;
  let reply;
  try {
    const options = { method: "POST", headers, body: JSON.stringify(request), signal: AbortSignal.timeout(TIMEOUT_MS) };
    response = await fetch(`./doudizhu.v1.${method}`, options);
    reply = await response.json();
  } catch {
    throw Refused.unreachable();
  }
  if (response.ok) return reply;
  throw refusalIn(reply);
}

/** @param {{code: keyof typeof Code, message?: string, details?: {debug?: Api.Refusal}[]}} error */
function refusalIn({ code, message, details }) {
  return new Refused({ ...details?.find(({ debug }) => debug?.reason)?.debug, message, code: Code[code] });
}

/**
 * A browser hides why a WebSocket did not open, so this asks the server whether it turns this page's origin away.
 * @returns {Promise<Refused | undefined>}
 */
export async function socketRefusal() {
  try {
    const response = await fetch(`./ws?lang=${language}`, { method: "POST", signal: AbortSignal.timeout(TIMEOUT_MS) });
    return response.status === 403 ? refusalIn(await response.json()) : undefined;
  } catch {
    return undefined;
  }
}
