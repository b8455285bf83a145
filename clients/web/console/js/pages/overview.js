import { fill, h } from "../../../assets/js/ui/dom.js";
import { followCounts, readings } from "../counts.js";
import { t } from "../text/index.js";
import { chart } from "../ui/chart.js";
import { heading, note } from "../ui/parts.js";

/** @type {[string, (keyof typeof t.counts)[]][]} */
const CHARTS = [
  [t.pages.players, ["playersOnline", "playersSeated", "playersQueued"]],
  [t.pages.tables, ["tables"]],
  [t.games, ["gamesRunning", "gamesLastMinute"]],
];

/** @param {AbortSignal} signal */
export function overviewPage(signal) {
  const replicas = h("span", { class: "muted" });
  const warning = h("p", { class: "problem" });
  const charts = h("div", { class: "charts" });
  followCounts(() => {
    const { counts, problem } = readings.at(-1) ?? {};
    const times = readings.map(({ at }) => at);
    /** @param {keyof typeof t.counts} name */
    const series = (name) => ({
      label: t.counts[name],
      values: readings.map((reading) => reading.counts && (reading.counts[name] ?? 0)),
    });
    fill(replicas, counts && t.replicas(counts.replicas ?? 0));
    fill(warning, counts?.tablesUncounted ? t.uncounted(counts.tablesUncounted) : problem);
    fill(charts, ...CHARTS.map(([title, names]) => chart(title, times, names.map(series))));
  }, signal);
  return [heading(t.pages.overview, replicas), warning, charts, note(t.chartsNote)];
}
