// The deal that follows from a seed, as docs/fair-deals.md specifies.

import { isJoker, ofRank, RANKS } from "./cards.js";
import { bigEndian, sha256 } from "./sha256.js";
import { setupOf } from "./variants.js";

/** Numbers that follow from a seed. */
class Draws {
  /** @type {number[]} */
  #bytes = [];
  #blocks = 0;
  #seed;

  /** @param {number[]} seed */
  constructor(seed) {
    this.#seed = seed;
  }

  /**
   * Skips the bytes that would favour the low numbers.
   * @param {number} bound
   * @returns {number}
   */
  below(bound) {
    if (this.#bytes.length === 0) this.#bytes = sha256([...this.#seed, ...bigEndian(this.#blocks++)]);
    const [byte] = this.#bytes.splice(0, 1);
    return byte < 256 - (256 % bound) ? byte % bound : this.below(bound);
  }
}

/**
 * @param {unknown[]} items
 * @param {number} one
 * @param {number} other
 */
function swap(items, one, other) {
  [items[one], items[other]] = [items[other], items[one]];
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {Draws} draws
 */
function shuffle(items, draws) {
  const order = [...items];
  for (let position = order.length - 1; position > 0; position--) swap(order, position, draws.below(position + 1));
  return order;
}

/**
 * The no-shuffle deal: each rank stays a pile, but for a few swaps and a cut.
 * @param {string[]} deck
 * @param {Draws} draws
 */
function stackByRank(deck, draws) {
  const piles = RANKS.map((rank) => ofRank(deck, rank)).filter((pile) => pile.length > 0);
  const stack = shuffle(piles, draws).flat();
  for (let swaps = Math.floor(deck.length / 6); swaps > 0; swaps--) {
    swap(stack, draws.below(deck.length), draws.below(deck.length));
  }
  const top = stack.splice(0, draws.below(deck.length));
  return [...stack, ...top];
}

/**
 * @param {number[]} seed
 * @param {Api.Options} options
 */
export function dealFrom(seed, options) {
  const { deck, seatCount, handSize, kittySize, wildCount } = setupOf(options);
  const draws = new Draws(seed);
  const stack = options.noShuffle ? stackByRank(deck, draws) : shuffle(deck, draws);
  const candidates = RANKS.filter((rank) => !isJoker(rank));
  const drawWild = () => candidates.splice(draws.below(candidates.length), 1)[0];
  // The draws are made in the order written.
  return {
    hands: Array.from({ length: seatCount }, () => stack.splice(0, handSize)),
    kitty: stack.slice(0, kittySize),
    first: draws.below(seatCount) + 1,
    drawn: draws.below(seatCount) + 1,
    wilds: Array.from({ length: wildCount }, drawWild).join(""),
  };
}
