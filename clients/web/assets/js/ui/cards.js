import { highFirst, isJoker, layOut } from "../game/cards.js";
import { describeCall, t } from "../text/index.js";
import { h } from "./dom.js";

/** @param {string} card */
export const rankLabel = (card) => (card[0] === "T" ? "10" : card[0]);

/** As short as a rank can be written. @param {string} card */
export const rankMark = (card) => (isJoker(card) ? t.jokerMarks[card] : rankLabel(card));

/** @param {string} wilds */
export const wildRanks = (wilds) => [...wilds].map(rankLabel).join(" ");

/**
 * @param {string} card
 * @param {string} [wilds] the wild ranks
 * @param {string} [rank] what it stands for
 */
export function cardName(card, wilds = "", rank = card[0]) {
  const name = isJoker(card) ? t.jokers[card] : t.cardName(rankLabel(card), t.suits[card[1]] ?? "");
  return rank !== card[0] ? t.wildAs(name, rankLabel(rank)) : wilds.includes(rank) ? t.wildCard(name) : name;
}

/**
 * The attribute of a wild card holds the letter that marks it.
 * @param {string} card
 * @param {string} wilds
 */
export const wildMark = (card, wilds) => ({ "data-wild": wilds.includes(card[0]) && t.wildMark });

/**
 * @param {string} card
 * @param {"span" | "button"} [tag]
 * @param {import("./dom.js").Attributes} [attributes]
 * @param {string} [rank] shown in place of its own
 */
export function cardFace(card, tag = "span", attributes = {}, rank = card[0]) {
  const corner = h("span", { class: "rank" }, isJoker(card) ? "JOKER" : rankLabel(rank));
  const face = { class: "card", "data-card": card, "data-rank": rank, "data-suit": card[1] };
  return h(tag, { ...face, ...attributes }, corner);
}

export const cardBack = () => h("span", { class: "card back" });

/**
 * Cards that overlap from left to right, each showing the rank that it stands for.
 * @param {import("../game/cards.js").Laid[]} laid
 * @param {string} wilds
 */
export function playRow(laid, wilds) {
  const faces = laid.map(({ card, rank }) => cardFace(card, "span", wildMark(card, wilds), rank));
  const label = laid.map(({ card, rank }) => cardName(card, wilds, rank)).join(", ");
  return h("span", { class: "card-row", role: "img", "aria-label": label }, faces);
}

/**
 * @param {string[]} cards
 * @param {string} [wilds]
 */
export function cardRow(cards, wilds = "") {
  const asPrinted = cards.map((card) => ({ card, rank: card[0] }));
  return playRow(asPrinted, wilds);
}

/**
 * A hand by its ranks alone, where there is no room for cards.
 * @param {string[]} hand
 * @param {string} [wilds]
 */
export function handTiles(hand, wilds = "") {
  const cards = highFirst(hand, wilds);
  const tiles = cards.map((card) => h("span", { "data-card": card, ...wildMark(card, wilds) }, rankMark(card)));
  const label = cards.map((card) => cardName(card, wilds)).join(", ");
  return h("span", { class: "tiles", role: "img", "aria-label": label }, tiles);
}

/**
 * An action as it lies on the table: cards, or a word.
 * @param {import("../game/table.js").Shown} shown
 * @param {string} [wilds]
 */
export function actionView({ action, called = false }, wilds = "") {
  if (!action) return h("span", { class: "call quiet" }, t.chosen);
  const laid = layOut(action);
  if (laid.length > 0) return playRow(laid, wilds);
  const raises = action.bid || action.rob || (action.doubling ?? 1) > 1;
  return h("span", { class: raises ? "call" : "call quiet" }, describeCall(action, called));
}

/**
 * The same in one line of text. A wild card has its own rank in brackets.
 * @param {import("../game/table.js").Shown} shown
 */
export function actionText({ action, called = false }) {
  if (!action) return t.chosen;
  const words = layOut(action).map(({ card, rank }) =>
    isJoker(card) ? t.jokers[card] : rank === card[0] ? rankLabel(card) : `${rankLabel(rank)}(${rankLabel(card)})`,
  );
  return words.join(" ") || describeCall(action, called);
}
