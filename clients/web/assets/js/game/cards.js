// A card is the text that the server writes for it: "T♠", or "B" and "R" for the jokers. A bare rank has no suit.

/** From low to high. */
export const RANKS = [..."3456789TJQKA2BR"];

const SUITS = [..."♠♥♦♣"];

/** @param {string} card */
export const isJoker = (card) => card === "B" || card === "R";

/** In the order that the shuffle starts from. */
export const DECK = RANKS.flatMap((rank) => (isJoker(rank) ? [rank] : SUITS.map((suit) => rank + suit)));

/**
 * Reads cards as the server writes them, with or without suits. A pass is no cards.
 * @param {string} [text]
 * @returns {string[]}
 */
export function parseCards(text = "") {
  return text.match(/[2-9TJQKABR][♠♥♦♣]?/g) ?? [];
}

/**
 * @param {string[]} cards
 * @param {string} rank
 */
export const ofRank = (cards, rank) => cards.filter((card) => card[0] === rank);

/**
 * As a hand is held: the wild cards on the left, and then from the highest down.
 * @param {string[]} cards
 * @param {string} [wilds] the wild ranks
 */
export function highFirst(cards, wilds = "") {
  /** @param {string} card */
  const height = (card) => RANKS.indexOf(card[0]) + (wilds.includes(card[0]) ? RANKS.length : 0);
  return [...cards].sort((a, b) => height(b) - height(a) || DECK.indexOf(a) - DECK.indexOf(b));
}

/**
 * Takes out one card for each that is removed, since two decks hold every card twice.
 * @param {string[]} cards
 * @param {string[]} removed
 */
export function without(cards, removed) {
  const left = [...cards];
  for (const card of removed) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @typedef {{card: string, rank: string}} Laid a card on the table, and the rank that it stands for */

/**
 * As a play is laid down: the body, and then its kickers, with each wild card where it stands in.
 * @param {Api.Action} action
 * @returns {Laid[]}
 */
export function layOut({ play, standsFor }) {
  const cards = highFirst(parseCards(play));
  const ranks = standsFor ? parseCards(standsFor) : cards.map((card) => card[0]);
  const asPrinted = pick(cards, ranks);
  const printedRanks = asPrinted.map((card) => card[0]);
  const filled = without(ranks, printedRanks);
  const laid = [
    ...asPrinted.map((card) => ({ card, rank: card[0] })),
    ...without(cards, asPrinted).map((card, place) => ({ card, rank: filled[place] })),
  ];
  return laid.sort(
    (a, b) =>
      ofRank(ranks, b.rank).length - ofRank(ranks, a.rank).length || RANKS.indexOf(b.rank) - RANKS.indexOf(a.rank),
  );
}

/**
 * The cards of `hand` that make up `wanted`, which need not name suits.
 * @param {string[]} hand
 * @param {string[]} wanted
 */
export function pick(hand, wanted) {
  /** @type {string[]} */
  const picked = [];
  for (const card of wanted) {
    const match = without(hand, picked).find((held) => held.startsWith(card));
    if (match) picked.push(match);
  }
  return picked;
}
