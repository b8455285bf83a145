import { applyEvent, applyRoom, newTable, occupantOf } from "../game/table.js";
import { freshEntropy, witnessReady, witnessResult } from "../game/witness.js";
import { t } from "../text/index.js";
import { identity, shelveIdentity } from "./identity.js";
import { Code, Refused } from "./rpc.js";
import { PlayStream } from "./stream.js";

/** A seat is held on to for ever, but a player who is still on the way to one should hear that the server is down. */
const TRIES_TO_OPEN = 8;

/** @type {Session | undefined} */
let current;

/** The table that this page sits at or watches. It outlives a visit to another page, such as a replay. */
export function currentSession() {
  return current;
}

/**
 * @typedef {object} Change
 * @property {Api.Event} [event] what happened, if it happened just now rather than while the page was away
 * @property {Refused} [ended] why the page is no longer at the table, unless the player chose to go
 */

const sessionChanges = new EventTarget();

/** One stay at one table. */
export class Session {
  table = newTable();
  /** How far the server's clock is ahead of this one, in milliseconds. */
  clockSkew = 0;
  #stream;
  #playerId = "";
  #offer = { commitment: "", entropy: "" };
  /** @type {Api.Joined | undefined} set until the events up to it have been replayed */
  #catchingUpTo;
  /** @type {{resolve: (session: Session) => void, reject: (error: Refused) => void} | undefined} */
  #opening;

  /**
   * Joins a table, and makes it the current one once its history has been replayed.
   * @param {Api.Join} target
   * @param {AbortSignal} [signal] gives up waiting
   * @returns {Promise<Session>}
   */
  static open(target, signal) {
    return new Promise((resolve, reject) => {
      const session = new Session(target);
      session.#opening = { resolve, reject };
      signal?.addEventListener("abort", () => {
        if (session.#opening) session.#end(Refused.cancelled());
      });
    });
  }

  /** @param {Api.Join} target */
  constructor(target) {
    const token = identity()?.token;
    let tries = 0;
    this.target = target;
    this.#stream = new PlayStream({
      join: () => {
        // The code, unlike the id, also wins back a waiting room's seat that lapsed while the phone slept.
        const { code, seq, seat } = this.table;
        return code ? { token, code, afterSeq: seq, watch: !seat } : { token, waitForReady: true, ...target };
      },
      joined: (joined) => {
        this.#playerId = joined.player.id ?? "";
        Object.assign(this.table, { seat: joined.seat ?? 0, code: joined.table.code, id: joined.table.tableId });
        this.#catchingUpTo = joined;
        this.#catchUp(joined);
      },
      event: (event) => this.#receive(event),
      dropped: () =>
        this.#opening && ++tries >= TRIES_TO_OPEN ? this.#end(Refused.unreachable()) : this.#announce({}),
      ended: (cause) => this.#end(cause),
    });
  }

  get online() {
    return this.#stream.online && !this.#catchingUpTo;
  }

  /** @param {Api.Action} action */
  async act(action) {
    await this.#stream.request({ act: action, turn: this.table.turns.get(this.table.seat)?.seq });
  }

  async hints() {
    return (await this.#stream.request({ hint: {} })).hint?.actions ?? [];
  }

  /** Entropy is drawn only after the server's commitment has been seen, or it would prove nothing. */
  async ready() {
    const { id: tableId, commitment, seat, seq } = this.table;
    if (this.#offer.commitment !== commitment) this.#offer = { commitment, entropy: freshEntropy() };
    const offer = this.#offer;
    if (occupantOf(this.table, seat)?.trustee) await this.setTrustee(false);
    await this.#stream.request({ ready: true, entropy: offer.entropy }, true, commitment);
    witnessReady({ ...offer, tableId, seq, playerId: this.#playerId });
  }

  async unready() {
    await this.#stream.request({ ready: false });
  }

  /** @param {boolean} trustee */
  async setTrustee(trustee) {
    await this.#stream.request({ trustee });
  }

  /** @param {string} chat */
  async say(chat) {
    await this.#stream.request({ chat }, false);
  }

  async addBot() {
    await this.#stream.request({ addBot: {} }, false);
  }

  /** @param {number} seat */
  async removeBot(seat) {
    await this.#stream.request({ removeBot: { seat } }, false);
  }

  /** Gives up the seat. With no connection the page goes anyway, and the server's clocks free the seat. */
  async leave() {
    if (this.table.seat) await this.#stream.request({ leave: {} }, false).catch(() => {});
    this.close();
  }

  /** Drops the connection, and keeps the seat. */
  close() {
    this.#end(undefined);
  }

  /** @param {Api.Event} event */
  #receive(event) {
    applyEvent(this.table, event);
    const { settled, turnStarted, left, closed } = event;
    if (settled) witnessResult(this.table.id, this.table.seq, settled.gameId);
    if (this.#catchingUpTo) return this.#catchUp(this.#catchingUpTo);
    if (closed) return this.#end(new Refused({ message: t.tableClosed }));
    if (left?.seat === this.table.seat)
      return this.#end(left.timedOut ? new Refused({ message: t.seatLost }) : undefined);
    if (turnStarted?.seconds) {
      this.clockSkew = Date.parse(turnStarted.deadline) - turnStarted.seconds * 1000 - Date.now();
    }
    this.#announce({ event });
  }

  /** @param {Api.Joined} joined */
  #catchUp(joined) {
    if (this.table.seq < Number(joined.seq ?? 0)) return;
    this.#catchingUpTo = undefined;
    applyRoom(this.table, joined.table);
    if (this.#opening) {
      const previous = current;
      current = this;
      previous?.close();
      this.#opening.resolve(this);
      this.#opening = undefined;
    }
    this.#announce({});
  }

  /** @param {Refused | undefined} cause */
  #end(cause) {
    this.#stream.close();
    if (cause?.code === Code.unauthenticated) shelveIdentity();
    if (cause) this.#opening?.reject(cause);
    this.#opening = undefined;
    if (current !== this) return;
    current = undefined;
    sessionChanges.dispatchEvent(new CustomEvent("change", { detail: { ended: cause } }));
  }

  /** @param {Change} change */
  #announce(change) {
    if (current === this) sessionChanges.dispatchEvent(new CustomEvent("change", { detail: change }));
  }
}

/**
 * @param {(change: Change) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSessionChange(listener, signal) {
  sessionChanges.addEventListener("change", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}
