// Checks a finished game's deals against its revealed seed, as docs/fair-deals.md specifies.

import { highFirst, parseCards } from "./cards.js";
import { dealFrom } from "./deal.js";
import { fromHex, sha256, toHex } from "./sha256.js";

/** Version 2 adds the variants and the no-shuffle deal, and deals the classic game as version 1 does. */
const SHUFFLE_VERSIONS = [1, 2];

/** @param {string} text */
const utf8 = (text) => [...new TextEncoder().encode(text)];

/**
 * @param {Api.Reveal} reveal
 * @param {number} number which deal of the game, from 1
 */
function dealSeed({ serverSeed, entropy }, number) {
  const mixed = entropy.flatMap((text) => sha256(utf8(text)));
  return sha256([...utf8("ddz-deal-1"), ...fromHex(serverSeed), number, ...mixed]);
}

/**
 * @param {string[]} cards
 * @param {string | undefined} text
 */
const sameCards = (cards, text) => highFirst(cards).join() === highFirst(parseCards(text)).join();

/**
 * @param {Api.GameRecord} game
 * @param {Api.Reveal} reveal
 */
function dealsFollow({ deals, options = {}, result }, reveal) {
  const noAuction = options.bidding === "BIDDING_RANDOM";
  return deals.every(({ hands, kitty, firstSeat, wilds = "", moves = [] }, index) => {
    const seed = dealSeed(reveal, index + 1);
    const due = dealFrom(seed, options);
    const unclaimed = !moves.some(({ action }) => action.bid || action.rob);
    const byLot = noAuction || (unclaimed && options.allPass === "ALL_PASS_RANDOM_LANDLORD");
    return (
      toHex(seed) === reveal.dealSeeds[index] &&
      due.hands.every((hand, seat) => sameCards(hand, hands[seat])) &&
      sameCards(due.kitty, kitty) &&
      due.first === firstSeat &&
      due.wilds === wilds &&
      (index < deals.length - 1 || due.wilds === (result.wilds ?? "")) &&
      (!byLot || due.drawn === result.landlord)
    );
  });
}

/**
 * Each check and whether it holds, or nothing for a shuffle that this page does not know.
 * Only a browser that played in the game can make the last two.
 * @param {Api.GameRecord} game
 * @param {import("./witness.js").Witness} [witness]
 * @returns {{name: "seed" | "deals" | "commitment" | "entropy", holds: boolean}[] | undefined}
 */
export function checkDeals(game, witness) {
  const { reveal, scores } = game.result;
  if (!reveal || !SHUFFLE_VERSIONS.includes(reveal.version)) return undefined;
  /** @type {NonNullable<ReturnType<typeof checkDeals>>} */
  const checks = [
    { name: "seed", holds: toHex(sha256(fromHex(reveal.serverSeed))) === reveal.commitment },
    { name: "deals", holds: game.deals.length === reveal.dealSeeds.length && dealsFollow(game, reveal) },
  ];
  if (witness) {
    const place = scores.findIndex(({ playerId }) => playerId === witness.playerId);
    checks.push({ name: "commitment", holds: witness.commitment === reveal.commitment });
    checks.push({ name: "entropy", holds: witness.entropy === reveal.entropy[place] });
  }
  return checks;
}
