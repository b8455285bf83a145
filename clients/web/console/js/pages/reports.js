import { language } from "../../../assets/js/text/index.js";
import { fill, h } from "../../../assets/js/ui/dom.js";
import { playerName } from "../../../assets/js/ui/people.js";
import { pager, segmented } from "../../../assets/js/ui/widgets.js";
import { admin } from "../key.js";
import { t } from "../text/index.js";
import { jobButton, textInput } from "../ui/job.js";
import { heading, note, person, time, typed } from "../ui/parts.js";
import { playerJobs } from "../ui/player-jobs.js";

/** @param {V1.Report} report */
function transcript({ chat = [], reported }) {
  const lines = chat.map(({ player, text, saidAt = "" }) =>
    h(
      "li",
      { class: player?.id === reported?.id && "reported" },
      h("time", { datetime: saidAt, title: saidAt }, new Date(saidAt).toLocaleTimeString(language)),
      person(player),
      typed(text),
    ),
  );
  return lines.length > 0 ? h("ol", { class: "transcript", tabindex: 0, "aria-label": t.chat }, lines) : note(t.noChat);
}

/**
 * @param {V1.Report} report
 * @param {() => void} afterClosing
 */
function reportCard(report, afterClosing) {
  const { reportId, reporter, reported = {}, reason, createdAt, closedAt, resolution } = report;
  const { ban, mute, rename } = playerJobs(reported, () => {});
  const close = jobButton("closeReport", "CloseReport", {
    about: playerName({ name: reported.name ?? "" }),
    fields: () => ({ resolution: [t.resolution, textInput({ maxlength: 500 })] }),
    run: ({ resolution }) => admin("CloseReport", { reportId, resolution }),
    after: () => {
      card.remove();
      afterClosing();
    },
  });
  /** @type {[string, Child][]} */
  const rows = [
    [t.reportedBy, h("span", { class: "row" }, person(reporter), time(createdAt))],
    [t.reason, typed(reason || "–")],
  ];
  if (closedAt) rows.push([t.resolution, h("span", { class: "row" }, typed(resolution || "–"), time(closedAt))]);
  const buttons = !closedAt && h("div", { class: "row" }, ban, mute, rename, close);
  const card = h(
    "article",
    { class: "panel" },
    h("div", { class: "heading" }, h("h2", { class: "who" }, person(reported)), buttons),
    h("dl", { class: "facts" }, ...rows.map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)])),
    transcript(report),
  );
  return card;
}

/** @param {string} playerId lists only the reports about this player, unless it is empty */
export function reportsPage(playerId) {
  const body = h("div", {});
  /** @param {keyof typeof t.reportStates} state */
  const show = (state) => {
    const cards = h("div", { class: "stack" });
    const empty = h("p", { class: "empty", hidden: true }, t.noReports);
    const reloadIfEmpty = () => cards.childElementCount === 0 && show(state);
    const more = pager(async (pageToken) => {
      const request = { playerId, pageToken, closed: state === "closed" };
      const { reports = [], nextPageToken } = await admin("ListReports", request);
      cards.append(...reports.map((report) => reportCard(report, reloadIfEmpty)));
      empty.hidden = cards.childElementCount > 0;
      return nextPageToken;
    });
    fill(body, cards, empty, more);
  };
  show("open");
  const everyone = playerId && h("a", { class: "chip", href: "#/reports" }, t.allPlayers);
  return [heading(t.pages.reports, everyone, segmented(t.pages.reports, t.reportStates, "open", show)), body];
}
