// What the bars of the table show of a game: the card counter, the kitty and wild ranks, and the stakes.

import { highFirst, ofRank, RANKS } from "../game/cards.js";
import { multipliersFor } from "../game/stakes.js";
import { unseenCards } from "../game/table.js";
import { setupOf } from "../game/variants.js";
import { describeMultipliers, t } from "../text/index.js";
import { cardBack, cardFace, cardRow, rankLabel, rankMark, wildMark } from "../ui/cards.js";
import { h } from "../ui/dom.js";

/** @typedef {import("../game/table.js").Table} Table */

/** @param {Table} table */
export function counter(table) {
  const { deck } = setupOf(table.options);
  const unseen = unseenCards(table);
  const ranks = RANKS.filter((rank) => ofRank(deck, rank).length > 0);
  const columns = ranks.reverse().map((rank) => {
    const count = ofRank(unseen, rank).length;
    const facts = { class: count >= 4 && "bomb", "data-rank": rank, "data-count": count };
    return h("div", { ...facts, ...wildMark(rank, table.wilds) }, h("dt", {}, rankMark(rank)), h("dd", {}, count));
  });
  return h("dl", { class: "counter", "aria-label": t.counter }, columns);
}

/** @param {Table} table */
export function kittyCards({ options, kitty, wilds }) {
  if (kitty.length > 0) return cardRow(highFirst(kitty, wilds), wilds);
  const { kittySize } = setupOf(options);
  return kittySize > 0 && h("span", { class: "card-row" }, Array.from({ length: kittySize }, cardBack));
}

/**
 * The wild ranks, with a question mark for one that is still secret.
 * @param {Table} table
 */
export function wildCards({ options, wilds }) {
  return Array.from({ length: setupOf(options).wildCount }, (_, place) => {
    const rank = wilds[place] ?? "?";
    const name = wilds[place] ? t.wildsAre(rankLabel(rank)) : t.wildToCome;
    return cardFace(rank, "span", { "data-wild": t.wildMark, role: "img", "aria-label": name, title: name });
  });
}

/** @param {Table} table */
export function stakes(table) {
  const { base, handicap, seat, options } = table;
  const multipliers = describeMultipliers(multipliersFor({ ...table, cap: options.cap }, seat));
  return [
    handicap > 0 && h("span", { class: "handicap", title: t.handicapIs(handicap) }, t.handicap, h("b", {}, handicap)),
    h("span", {}, t.base, h("b", {}, base || "–")),
    h("span", { class: "multiplier" }, t.multiplier, h("b", {}, multipliers)),
  ];
}
