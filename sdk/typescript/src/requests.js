import { Code, Refused } from "./errors.js";
import { isRepeatableRequest } from "./retry.js";

/** @import { Joined, PlayRequest, PlayResponse } from "./v1.js" */

/**
 * @typedef {object} Pending
 * @property {PlayRequest} request
 * @property {boolean} sent on the present socket
 * @property {string} commitment the one that a `ready` answers
 * @property {(response: PlayResponse) => void} resolve
 * @property {(error: Refused) => void} reject
 */

/** The requests of a session that have no reply yet, and the rules on sending them again. */
export class PendingRequests {
  /** @type {Map<string, Pending>} */
  #byId = new Map();
  #count = 0;

  get isLeaving() {
    return [...this.#byId.values()].some(({ request }) => request.leave);
  }

  /**
   * @param {PlayRequest} request
   * @param {string} commitment
   * @returns {Promise<PlayResponse>}
   */
  add(request, commitment) {
    return new Promise((resolve, reject) => {
      const requestId = String(++this.#count);
      this.#byId.set(requestId, { request: { ...request, requestId }, sent: false, commitment, resolve, reject });
    });
  }

  /**
   * Gives those that may go now. Before the join is answered that is only `leave`, which cancels a quick match.
   * @param {boolean} atTable
   * @param {string} commitment entropy proves nothing unless it is sent after this is known
   */
  takeUnsent(atTable, commitment) {
    const due = [...this.#byId.values()].filter(
      ({ request, sent }) => !sent && (atTable || request.leave) && (commitment || !request.ready),
    );
    for (const pending of due) Object.assign(pending, { sent: true, commitment });
    return due.map(({ request }) => request);
  }

  /** @param {PlayResponse} response */
  answer(response) {
    const pending = this.#take(response.requestId ?? "");
    if (response.refused) pending?.reject(new Refused(response.refused));
    else pending?.resolve(response);
    return pending?.request;
  }

  /** @param {Refused} cause */
  connectionLost(cause) {
    // The server does nothing for an expired token, so then even chat can be sent again.
    const mayHaveWorked = cause.reason !== "TOKEN_EXPIRED";
    for (const [id, pending] of this.#byId) {
      if (pending.sent && cause.code === Code.resource_exhausted && !pending.request.leave) {
        // A request that is too large would end the next connection too.
        this.#take(id)?.reject(cause);
      } else if (pending.sent && mayHaveWorked && !isRepeatableRequest(pending.request)) {
        this.#take(id)?.reject(Refused.unreachable("the connection broke, and the request may have taken effect"));
      }
      pending.sent = false;
    }
  }

  /**
   * A `ready` answers one commitment. After a restored backup, a turn's number may come to mean another turn.
   * @param {Joined} joined
   * @param {number} lastSeq
   */
  dropOutdated(joined, lastSeq) {
    for (const [id, { request, commitment }] of this.#byId) {
      const missedAGame = request.ready && commitment && commitment !== joined.commitment;
      const restored = request.act && Number(joined.seq ?? 0) < lastSeq;
      if (missedAGame || restored) this.#take(id)?.reject(Refused.cancelled("the table has moved on since"));
    }
  }

  /** @param {Refused} cause */
  end(cause) {
    for (const { request, resolve, reject } of this.#byId.values()) {
      if (request.leave) resolve({ accepted: {} });
      else reject(cause);
    }
    this.#byId.clear();
  }

  /** @param {string} id */
  #take(id) {
    const pending = this.#byId.get(id);
    this.#byId.delete(id);
    return pending;
  }
}
