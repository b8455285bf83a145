import { variantNamed } from "../game/variants.js";
import { identity } from "../net/identity.js";
import { call } from "../net/rpc.js";
import { dateTime, t, winRate } from "../text/index.js";
import { fill, h } from "../ui/dom.js";
import { avatar, playerLink } from "../ui/people.js";
import { pager, score, segmented } from "../ui/widgets.js";
import { frame } from "./frame.js";

const PAGE_SIZE = 50;

/** @typedef {{board: keyof typeof t.boards, period: keyof typeof t.periods, variant: Api.Variant}} Query */

/** @param {Query} query */
function standings(query) {
  const ranked = query.board === "BOARD_RANKED";
  const playerId = identity()?.player.id;
  /** @param {Api.Entry} entry */
  const row = (entry) =>
    h(
      "tr",
      { class: entry.player.id === playerId && "own" },
      h("td", {}, h("span", { class: "place", "data-place": entry.rank }, entry.rank)),
      h("td", {}, h("span", { class: "who" }, avatar(entry.player), playerLink(entry.player))),
      h("td", {}, score(entry.score)),
      ranked && h("td", {}, entry.rating ?? 0),
      h("td", {}, entry.games ?? 0),
      h("td", {}, winRate(entry)),
    );
  const headings = ["#", t.player, t.score, ranked && t.rating, t.games, t.winRate];
  const rows = h("tbody", {});
  const own = h("tfoot", {});
  const empty = h("p", { class: "empty", hidden: true }, ranked ? t.noRankedGames : t.noGamesInPeriod);
  const ends = h("p", { class: "muted small" });
  const more = pager(async (pageToken) => {
    const request = { ...query, pageSize: PAGE_SIZE, pageToken };
    const { entries = [], nextPageToken, endsAt } = await call("LeaderboardService/GetLeaderboard", request);
    fill(ends, endsAt && t.boardEnds(dateTime(endsAt)));
    rows.append(...entries.map(row));
    empty.hidden = rows.childElementCount > 0;
    // A player who is further down still sees their own line.
    const below = playerId && nextPageToken && !rows.querySelector(".own");
    const standing = below
      ? await call("LeaderboardService/GetStanding", { ...query, playerId }).catch(() => undefined)
      : undefined;
    fill(own, standing?.entry && row(standing.entry));
    return nextPageToken;
  });
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((heading) => heading && h("th", {}, heading)),
    ),
  );
  return [h("table", { class: "scores standings" }, head, rows, own), empty, more, ends];
}

/**
 * @param {string} id such as "all", "all-wild" or "ranked-two-wild"
 * @param {AbortSignal} signal
 */
export function leaderboardPage(id, signal) {
  /** @type {Query} */
  const query = {
    board: id.startsWith("all") ? "BOARD_ALL" : "BOARD_RANKED",
    period: "PERIOD_ALL_TIME",
    variant: variantNamed(id.replace(/^(ranked|all)-/, "")) ?? "VARIANT_CLASSIC",
  };
  const body = h("div", {});
  /** @param {Partial<typeof query>} change */
  const show = (change) => fill(body, standings({ ...Object.assign(query, change) }));
  show({});
  const filters = h(
    "div",
    { class: "filters" },
    segmented(t.variant, t.variants, query.variant, (variant) => show({ variant })),
    segmented(t.leaderboard, t.boards, query.board, (board) => show({ board })),
    segmented(t.period, t.periods, query.period, (period) => show({ period })),
  );
  return frame(signal, h("h1", {}, t.leaderboard), filters, h("section", { class: "panel" }, body));
}
