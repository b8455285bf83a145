// The ways to read cards among which one is wild.

import { layOut } from "../game/cards.js";
import { call } from "../net/rpc.js";
import { describeCombination, t } from "../text/index.js";
import { actionText, playRow } from "../ui/cards.js";
import { h } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/**
 * The legal readings of a selection, the usual one first. Those that differ only in a kicker play alike, so count as one.
 * @param {import("../game/table.js").Table} table
 * @param {string[]} cards
 */
export async function readingsOf({ options, wilds, toBeat, toBeatStandsFor }, cards) {
  if (cards.length < 2 || !cards.some((card) => wilds.includes(card[0]))) return [];
  const request = { cards: cards.join(" "), options, wilds, toBeat: toBeat || undefined, toBeatStandsFor };
  const { readings = [] } = await call("RulesService/CheckPlay", request);
  const strengths = readings.map(({ kind, rank, length, tier }) => [kind, rank, length, tier].join());
  return readings.filter((_, place) => strengths.indexOf(strengths[place]) === place);
}

/**
 * Asks which reading is meant. One tap plays it.
 * @param {Api.Action} action
 * @param {Api.Combination[]} readings
 * @param {string} wilds
 * @param {(action: Api.Action) => unknown} play
 */
export function readingPicker(action, readings, wilds, play) {
  const choices = readings.map((reading, place) => {
    const meant = { ...action, standsFor: reading.cards };
    const name = describeCombination(reading);
    return button([playRow(layOut(meant), wilds), h("span", {}, name)], () => play(meant), {
      class: "reading",
      "aria-label": `${name}: ${actionText({ action: meant })}`,
      "aria-keyshortcuts": place < 9 && String(place + 1),
      "data-stands-for": reading.cards,
    });
  });
  return h(
    "div",
    { class: "readings", role: "group", "aria-label": t.whichReading },
    h("p", {}, t.whichReading),
    choices,
  );
}
