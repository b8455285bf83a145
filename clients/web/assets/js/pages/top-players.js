import { call } from "../net/rpc.js";
import { t } from "../text/index.js";
import { fill, h } from "../ui/dom.js";
import { avatar, playerLink } from "../ui/people.js";
import { attempt, score } from "../ui/widgets.js";

const SHOWN = 5;

/**
 * The top of a ranked board, for the lobby. It stays hidden while that board is empty or cannot be read.
 * @param {Api.Variant} variant
 */
export function topPlayers(variant) {
  const panel = h("section", { class: "panel top-players", hidden: true });
  const load = async () => {
    const request = /** @type {const} */ ({ board: "BOARD_RANKED", period: "PERIOD_ALL_TIME", pageSize: SHOWN });
    const { entries = [] } = await call("LeaderboardService/GetLeaderboard", { ...request, variant });
    const rows = entries.map(({ rank, player, score: points }) =>
      h(
        "li",
        { class: "who" },
        h("span", { class: "place", "data-place": rank }, rank),
        avatar(player),
        playerLink(player),
        score(points),
      ),
    );
    fill(panel, h("h2", {}, `${t.topRanked} · ${t.variants[variant]}`), h("ol", {}, rows));
    panel.hidden = rows.length === 0;
  };
  attempt(load, () => {});
  return panel;
}
