import { checkDeals } from "../game/fairness.js";
import { witnessOf } from "../game/witness.js";
import { t } from "../text/index.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { nameOf } from "../ui/people.js";

/** The brackets of an IPv6 address mean something to a shell. @param {string} origin */
const quoted = (origin) => (origin.includes("[") ? `'${origin}'` : origin);

/**
 * Shuffles again from the revealed seed, and says whether the server dealt what it had promised.
 * @param {Api.GameRecord} game
 */
export function dealCheck(game) {
  const { gameId, reveal, scores } = game.result;
  const witness = witnessOf(game.result);
  const checks = checkDeals(game, witness);
  if (!checks || !reveal) return h("section", { class: "panel" }, h("p", { class: "muted" }, t.unknownShuffle));
  const fair = checks.every(({ holds }) => holds);
  const lines = checks.map(({ name, holds }) =>
    h(
      "li",
      { class: holds ? "holds" : "fails" },
      icon(holds ? "check" : "close"),
      !holds && t.checkFailed,
      t.checks[name],
    ),
  );
  const seen = witness ? ` --commitment ${witness.commitment} --entropy ${witness.entropy}` : "";
  const values = [
    [t.commitment, reveal.commitment],
    [t.serverSeed, reveal.serverSeed],
    ...scores.map(({ seat, player }) => [t.entropyOf(nameOf(player)), reveal.entropy[seat - 1] || t.none]),
    [t.checkInTerminal, `ddz replay ${gameId} --verify --server ${quoted(location.origin)}${seen}`],
  ];
  return h(
    "section",
    { class: "panel deal-check" },
    h("h2", { class: fair ? "holds" : "fails" }, fair ? t.dealHolds : t.dealFails),
    h("ul", {}, lines),
    !witness && h("p", { class: "muted small" }, t.notWitnessed),
    h(
      "details",
      {},
      h("summary", {}, t.seeds),
      h(
        "dl",
        {},
        values.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
      ),
    ),
  );
}
