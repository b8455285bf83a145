import { dateTime } from "../../../assets/js/text/index.js";
import { fill, h } from "../../../assets/js/ui/dom.js";
import { button, score } from "../../../assets/js/ui/widgets.js";
import { admin } from "../key.js";
import { count, t } from "../text/index.js";
import { jobButton, textInput } from "../ui/job.js";
import { heading, listing, note, panel, person } from "../ui/parts.js";
import { reasonField, voidGames } from "../ui/player-jobs.js";

const PAIRS = 50;

/** @param {V1.OddPair} pair */
const pairRow = ({ winner, loser, games, wins, points, oddness = 0, flagged }) => [
  person(winner),
  person(loser),
  `${count(wins)} / ${count(games)}`,
  score(points),
  [oddness.toFixed(1), " ", flagged && h("span", { class: "tag costly" }, t.flagged)],
];

/** @param {string} playerId */
function oddPairs(playerId) {
  const body = h("div", { class: "stack" });
  /** @param {string} [before] */
  const show = (before) => {
    const summary = h("div", { class: "heading" });
    const pairs = listing([t.gained, t.paid, t.winsOfGames, t.points, t.oddness], t.noPairs, async () => {
      const reply = await admin("ListOddPairs", { playerId, before, pageSize: PAIRS });
      const { pairs = [], pairsExamined = 0, pairsFlagged = 0, oldestGameAt } = reply;
      fill(
        summary,
        h("p", {}, oldestGameAt && t.pairsExamined(pairsFlagged, pairsExamined, dateTime(oldestGameAt))),
        h(
          "div",
          { class: "row" },
          before && button(t.latestGames, () => show(), { class: "chip" }),
          oldestGameAt && button(t.earlierGames, () => show(oldestGameAt), { class: "chip" }),
        ),
      );
      return { rows: pairs.map(pairRow) };
    });
    fill(body, summary, pairs);
  };
  show();
  return panel(t.oddPairs, note(t.oddPairsNote), body);
}

/** @param {string} playerId examines only this player's games, unless it is empty */
export function boardsPage(playerId) {
  const voidByIds = jobButton("voidGames", "VoidGames", {
    fields: () => ({ ids: [t.gameIds, textInput({ required: true })], ...reasonField() }),
    run: ({ ids, reason }) => voidGames({ gameIds: ids.split(/[\s,，、;；]+/).filter(Boolean), reason }),
    grave: true,
  });
  const rebuild = jobButton("rebuild", "RebuildBoards", {
    run: async () => {
      const { players, corrected, skipped } = await admin("RebuildBoards", {});
      return { message: t.rebuilt(count(players), count(corrected), count(skipped)) };
    },
  });
  const everyone = playerId && h("a", { class: "chip", href: "#/boards" }, t.allPlayers);
  return [heading(t.pages.boards, everyone, voidByIds, rebuild), oddPairs(playerId)];
}
