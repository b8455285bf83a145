import { language, t } from "../text/index.js";
import { ServerClock } from "./clock.js";
import { Code, Refused, socketRefusal } from "./rpc.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const REPLY_MS = 10_000;
const PING_MS = 15_000;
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
 * @property {(opened: boolean) => void} dropped the connection is lost or never opened, and a new one is on its way
 * @property {(cause: Refused) => void} ended there will be no new one
 *
 * @typedef {object} Pending
 * @property {string} frame
 * @property {boolean} repeatable
 * @property {(joined: Api.Joined) => boolean} [isOutdated]
 * @property {(response: Api.PlayResponse) => void} resolve
 * @property {(error: Refused) => void} reject
 */

/** The Play stream over a WebSocket. It reconnects until it is closed or turned away. */
export class PlayStream {
  /** Whether the present connection has joined its table. */
  online = false;
  clock = new ServerClock();
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #opened = false;
  #hasJoined = false;
  /** The join that the present connection began with. @type {Api.Join} */
  #join = {};
  /** Release 1 servers refuse a join that has `resume`. */
  #knowsResume = true;
  #requests = 0;
  #failures = 0;
  /** The next step if nothing is heard: to reconnect, or to give this socket up. */
  #timer = 0;
  #pinger = setInterval(() => this.#ping(), PING_MS);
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
   * @param {(joined: Api.Joined) => boolean} [isOutdated] whether the table has moved on too far to send it again
   * @returns {Promise<Api.PlayResponse>}
   */
  request(request, repeatable = true, isOutdated = undefined) {
    return new Promise((resolve, reject) => {
      if (this.#lifetime.signal.aborted || !(this.online || repeatable)) throw Refused.unreachable();
      const requestId = String(++this.#requests);
      const frame = JSON.stringify({ ...request, requestId });
      this.#pending.set(requestId, { frame, repeatable, isOutdated, resolve, reject });
      if (!this.online) return;
      this.#socket?.send(frame);
      if (this.#pending.size === 1) this.#watch();
    });
  }

  close() {
    this.#lifetime.abort();
    clearInterval(this.#pinger);
    this.#disconnect();
    for (const { reject } of this.#pending.values()) reject(Refused.cancelled());
    this.#pending.clear();
  }

  #connect() {
    const url = new URL(`ws?lang=${language}`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#opened = false;
    this.#after(REPLY_MS, () => this.#retry());
    socket.onopen = () => {
      const join = this.#listener.join();
      if (!this.#knowsResume) delete join.resume;
      this.#opened = true;
      this.#join = join;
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
      if (!this.#opened) this.#checkOrigin();
    };
  }

  /** Trying again cannot help with a refused origin, and the server's message says what would. */
  async #checkOrigin() {
    const refusal = await socketRefusal();
    if (refusal && !this.#opened && !this.#lifetime.signal.aborted) this.#end(refusal);
  }

  /** @param {Api.PlayResponse} response */
  #receive(response) {
    const { requestId = "", joined, event, refused } = response;
    const unavailable = refused?.code === Code.unavailable && this.#pending.get(requestId)?.repeatable !== false;
    // After an outage, a whole network may be coming back at once.
    const crowded = refused?.code === Code.resource_exhausted && this.#hasJoined && !this.online;
    if (unavailable || crowded) {
      this.#retry();
    } else if (refused?.reason === "BAD_REQUEST" && !this.online && this.#join.resume) {
      this.#knowsResume = false;
      this.#retry();
    } else if (refused && !this.online) {
      this.#end(refused);
    } else if (joined) {
      this.online = this.#hasJoined = true;
      this.#knowsResume = Boolean(joined.serverTime);
      this.clock.set(joined.serverTime);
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
    for (const [requestId, { frame, isOutdated, reject }] of this.#pending) {
      if (isOutdated?.(joined)) {
        this.#pending.delete(requestId);
        reject(Refused.cancelled());
      } else {
        this.#socket?.send(frame);
      }
    }
  }

  #watch() {
    if (this.#pending.size > 0) this.#after(REPLY_MS, () => this.#retry());
    else clearTimeout(this.#timer);
  }

  #probe() {
    if (this.#socket) this.#ping();
    else this.#connect();
  }

  /** Any answer shows that the line is up, even a release 1 server's refusal. */
  async #ping() {
    if (!this.online || this.#pending.size > 0) return;
    const sent = performance.now();
    const reply = await this.request({ ping: {} }, false).catch(() => undefined);
    this.clock.set(reply?.pong?.serverTime, performance.now() - sent);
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
    this.#listener.dropped(this.#opened);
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
