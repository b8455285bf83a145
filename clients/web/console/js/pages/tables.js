import { describeRules } from "../../../assets/js/text/index.js";
import { h } from "../../../assets/js/ui/dom.js";
import { button, score } from "../../../assets/js/ui/widgets.js";
import { isId } from "../ids.js";
import { admin } from "../key.js";
import { t } from "../text/index.js";
import { jobButton } from "../ui/job.js";
import { heading, identifier, listing, person, redrawable, searchBox, typed } from "../ui/parts.js";
import { reasonField } from "../ui/player-jobs.js";

/**
 * @param {V1.Table} table
 * @param {Record<string, string>} labels
 * @param {() => void} redraw
 */
function tableRow({ tableId = "", code, phase, seats = [], options, ranked, public: listed }, labels, redraw) {
  const people = seats.map(({ player, total, offline, left }) => {
    const away = left ? t.left : offline && t.offline;
    return h("span", { class: "who" }, person(player), away && h("span", { class: "tag" }, away), score(total));
  });
  const close = jobButton("closeTable", "CloseTable", {
    about: code,
    fields: reasonField,
    run: ({ reason }) => admin("CloseTable", { tableId, reason }),
    after: redraw,
    grave: true,
  });
  const tags = [listed ? t.public : t.private, ranked && t.ranked].map(
    (tag) => tag && h("span", { class: "tag" }, tag),
  );
  const label = labels[tableId];
  return [
    [h("div", { class: "row" }, h("b", {}, code), tags), identifier(tableId), label && h("div", {}, typed(label))],
    phase ? t.phases[phase] : t.unreadable,
    h("div", { class: "row seats" }, people),
    phase && h("span", { class: "muted small" }, describeRules(/** @type {Api.Options} */ (options))),
    close,
  ];
}

/** @param {string} query a table's code, a player's id, or nothing for every table */
export function tablesPage(query) {
  const filter = isId(query) ? { playerId: query } : { code: query };
  return redrawable((redraw) => {
    const tables = listing([t.table, t.phase, t.seats, t.rules, ""], t.noTables, async (pageToken) => {
      const { tables = [], labels = {}, nextPageToken } = await admin("ListLiveTables", { ...filter, pageToken });
      return { rows: tables.map((table) => tableRow(table, labels, redraw)), nextPageToken };
    });
    return [
      heading(t.pages.tables, searchBox("tables", t.codeOrPlayer, query), button(t.refresh, redraw)),
      h("section", { class: "panel" }, tables),
    ];
  });
}
