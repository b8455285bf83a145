import { parseCards } from "../game/cards.js";
import { multipliersFor } from "../game/stakes.js";
import { describeMultipliers, t } from "../text/index.js";
import { handTiles, wildRanks } from "./cards.js";
import { h } from "./dom.js";
import { avatar, playerLink, roleOf } from "./people.js";
import { score } from "./widgets.js";

/**
 * @param {Api.Settled} result
 * @param {number} seat
 */
export const hasWon = (result, seat) => (seat === result.landlord) === Boolean(result.landlordWon);

/** @param {Api.Settled} result */
export const winners = (result) => (result.landlordWon ? t.landlordWins : t.farmersWin);

/**
 * Each thing that went into the score, as `seat` pays it.
 * @param {Api.Settled} result
 * @param {number} [seat]
 */
export function scoreItems(result, seat = 0) {
  const { base, stake, robs, bombs, bombMultiplier, spring, antiSpring, cap, landlord } = result;
  const { wilds, openFactor, handicap } = result;
  const doubles = result.scores.map(({ doubling = 1 }) => doubling);
  const game = { multiplier: Number(result.multiplier), doubles, landlord };
  const doubled = multipliersFor({ ...game, multiplier: 1 }, seat);
  const capped = cap && multipliersFor(game, seat).some((multiplier) => multiplier > cap);
  const items = [
    wilds && [t.wilds, wildRanks(wilds)],
    handicap && [t.handicap, handicap],
    [stake > 1 ? t.baseFrom(Number(base) / stake, stake) : t.base, base],
    openFactor && [t.openHand, `×${openFactor}`],
    robs && [t.robCount(robs), `×${2 ** robs}`],
    bombs && [t.bombCount(bombs), `×${bombMultiplier ?? 2 ** bombs}`],
    spring && [t.spring, "×2"],
    antiSpring && [t.antiSpring, "×2"],
    doubled.some((factor) => factor > 1) && [t.doubling, describeMultipliers(doubled)],
    [capped ? t.multiplierCapped : t.multiplier, describeMultipliers(multipliersFor({ ...game, cap }, seat))],
  ];
  const pairs = items.map((item) => Array.isArray(item) && h("div", {}, h("dt", {}, item[0]), h("dd", {}, item[1])));
  return h("dl", { class: "score-items" }, pairs);
}

/**
 * What each seat won or lost, and the cards that it was left with.
 * @param {Api.Settled} result
 * @param {number} ownSeat
 * @param {(seat: number) => Api.Int64 | undefined} [totalOf] the running total at the table
 */
export function scoreTable({ scores, landlord, hands, wilds }, ownSeat, totalOf) {
  const doubled = scores.some(({ doubling = 1 }) => doubling > 1);
  const headings = [t.player, doubled && t.doubling, t.thisGame, totalOf && t.total];
  const rows = scores.map(({ seat, player, delta, doubling = 1 }) => {
    const left = parseCards(hands?.[seat - 1]);
    const columns = headings.filter(Boolean).length;
    return [
      h(
        "tr",
        { class: seat === ownSeat && "own" },
        h("td", {}, h("span", { class: "who" }, avatar(player, roleOf(seat, landlord)), playerLink(player))),
        doubled && h("td", {}, `×${doubling}`),
        h("td", { class: "delta" }, score(delta)),
        totalOf && h("td", {}, totalOf(seat) === undefined ? "–" : score(totalOf(seat))),
      ),
      left.length > 0 && h("tr", { class: "left-over" }, h("td", { colspan: columns }, handTiles(left, wilds))),
    ];
  });
  const head = h(
    "tr",
    {},
    headings.map((heading) => heading && h("th", {}, heading)),
  );
  return h("table", { class: "scores" }, h("thead", {}, head), h("tbody", {}, rows));
}
