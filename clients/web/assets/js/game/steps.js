import { parseCards, without } from "./cards.js";

/**
 * A finished game at one moment, with every hand open.
 * @typedef {object} Step
 * @property {number} deal which deal of the game, from 1
 * @property {string[][]} hands in seat order
 * @property {string[]} kitty
 * @property {string} wilds the wild ranks that had been shown
 * @property {number} landlord 0 until chosen
 * @property {Map<number, import("./table.js").Shown>} shown
 * @property {Api.Move} [move] what led here; a step without one is a deal, or the landlord taking the kitty
 * @property {number} [index] the move's place in the last deal, by which a review names it
 */

/**
 * @param {Api.GameRecord} game
 * @returns {Step[]}
 */
export function stepsOf({ deals, result }) {
  return deals.flatMap((record, place) => {
    const last = place === deals.length - 1;
    // The last wild rank stays secret until the landlord is chosen.
    const deal = { deal: place + 1, kitty: parseCards(record.kitty), wilds: record.wilds?.slice(0, -1) ?? "" };
    /** @type {Step[]} */
    const steps = [{ ...deal, hands: record.hands.map((hand) => parseCards(hand)), landlord: 0, shown: new Map() }];
    let called = false;
    for (const [index, move] of (record.moves ?? []).entries()) {
      const { seat, action } = move;
      let { hands, landlord, shown } = steps[steps.length - 1];
      if (!landlord && (action.play || action.doubling)) {
        landlord = result.landlord;
        deal.wilds = record.wilds ?? "";
        hands = hands.map((hand, at) => (at + 1 === landlord ? [...hand, ...deal.kitty] : hand));
        shown = new Map();
        steps.push({ ...deal, hands, landlord, shown });
      }
      const cards = parseCards(action.play);
      const leads =
        cards.length > 0 && [...shown].every(([by, it]) => by === seat || !parseCards(it.action?.play).length);
      shown = new Map(leads ? [] : shown).set(seat, { action, called });
      called ||= Boolean(action.rob);
      hands = hands.map((hand, at) => (at + 1 === seat ? without(hand, cards) : hand));
      steps.push({ ...deal, hands, landlord, shown, move, index: last ? index : undefined });
    }
    return steps;
  });
}
