import { language, t } from "../text/index.js";
import { Code, Refused } from "./rpc.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const REPLY_MS = 10_000;
const QUIET_MS = 45_000;
const JOIN_ID = "join";
const CLOSED_NORMALLY = 1000;
/** The server closes with this plus the gRPC code. */
const CLOSED_WITH_STATUS = 4000;
const FINAL_CODES = [Code.not_found, Code.permission_denied, Code.unauthenticated];

/**
 * @typedef {object} Listener
 * @property {() => Api.Join} join the request that opens each connection
 * @property {(joined: Api.Joined) => void} joined
 * @property {(event: Api.Event) => void} event
 * @property {() => void} dropped the connection is lost, and a new one is on its way
 * @property {(cause: Refused) => void} ended there will be no new one
 *
 * @typedef {object} Pending
 * @property {string} frame
 * @property {boolean} repeatable
 * @property {string} [commitment]
 * @property {(response: Api.PlayResponse) => void} resolve
 * @property {(error: Refused) => void} reject
 */

/** The Play stream over a WebSocket. It reconnects until it is closed or turned away. */
export class PlayStream {
  /** Whether the present connection has joined its table. */
  online = false;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #hasJoined = false;
  #requests = 0;
  #failures = 0;
  /** The next step if nothing is heard: to reconnect, to probe, or to give this socket up. */
  #timer = 0;
  #lifetime = new AbortController();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A phone that slept or changed networks holds a socket that only looks alive.
    const { signal } = this.#lifetime;
    addEventListener("online", () => this.#probe(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe(), { signal });
    this.#connect();
  }

  /**
   * Resolves with the reply, or rejects with the refusal.
   * @param {object} request
   * @param {boolean} [repeatable] whether it is safe to send again when the reply was lost
   * @param {string} [commitment] the deal that it is meant for; it is not sent again after that game
   * @returns {Promise<Api.PlayResponse>}
   */
  request(request, repeatable = true, commitment = undefined) {
    return new Promise((resolve, reject) => {
      if (this.#lifetime.signal.aborted || !(this.online || repeatable)) throw Refused.unreachable();
      const requestId = String(++this.#requests);
      const frame = JSON.stringify({ ...request, requestId });
      this.#pending.set(requestId, { frame, repeatable, commitment, resolve, reject });
      if (!this.online) return;
      this.#socket?.send(frame);
      if (this.#pending.size === 1) this.#watch();
    });
  }

  close() {
    this.#lifetime.abort();
    this.#disconnect();
    for (const { reject } of this.#pending.values()) reject(Refused.cancelled());
    this.#pending.clear();
  }

  #connect() {
    const url = new URL(`ws?lang=${language}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#after(REPLY_MS, () => this.#retry());
    socket.onopen = () => {
      const join = this.#listener.join();
      // A quick match answers only once it has found a table.
      if (join.quickMatch) clearTimeout(this.#timer);
      socket.send(JSON.stringify({ join, requestId: JOIN_ID }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      const status = code - CLOSED_WITH_STATUS;
      if (code === CLOSED_NORMALLY) this.#end({ message: t.tableClosed });
      else if (FINAL_CODES.includes(status)) this.#end({ message: reason, code: status });
      else this.#retry();
    };
  }

  /** @param {Api.PlayResponse} response */
  #receive(response) {
    const { requestId = "", joined, event, refused } = response;
    const unavailable = refused?.code === Code.unavailable && this.#pending.get(requestId)?.repeatable !== false;
    // After an outage, a whole network may be coming back at once.
    const crowded = refused?.code === Code.resource_exhausted && this.#hasJoined && !this.online;
    if (unavailable || crowded) {
      this.#retry();
    } else if (refused && !this.online) {
      this.#end(refused);
    } else if (joined) {
      this.online = this.#hasJoined = true;
      this.#resend(joined);
      this.#watch();
      this.#listener.joined(joined);
    } else {
      const pending = this.#pending.get(requestId);
      this.#pending.delete(requestId);
      if (this.#pending.size === 0) this.#failures = 0;
      this.#watch();
      if (event) this.#listener.event(event);
      else if (refused) pending?.reject(new Refused(refused));
      else pending?.resolve(response);
    }
  }

  /** @param {Api.Joined} joined */
  #resend(joined) {
    for (const [requestId, { frame, commitment, reject }] of this.#pending) {
      if (commitment && commitment !== joined.table.commitment) {
        this.#pending.delete(requestId);
        reject(Refused.cancelled());
      } else {
        this.#socket?.send(frame);
      }
    }
  }

  #watch() {
    if (this.#pending.size > 0) this.#after(REPLY_MS, () => this.#retry());
    else this.#after(QUIET_MS, () => this.#probe());
  }

  /** Pages cannot ping. A hint changes nothing, and any answer to it shows that the line is up. */
  #probe() {
    if (!this.#socket) this.#connect();
    else if (this.online && this.#pending.size === 0) this.request({ hint: {} }).catch(() => {});
  }

  #retry() {
    this.#disconnect();
    for (const [requestId, { repeatable, reject }] of this.#pending) {
      if (repeatable) continue;
      this.#pending.delete(requestId);
      reject(Refused.unreachable());
    }
    // The jitter keeps every page of a restarted server from coming back at once.
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.#after(pause, () => this.#connect());
    this.#listener.dropped();
  }

  /** @param {Api.Refusal} cause */
  #end(cause) {
    this.close();
    this.#listener.ended(new Refused(cause));
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.online = false;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /**
   * @param {number} delay
   * @param {() => void} step
   */
  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }
}
