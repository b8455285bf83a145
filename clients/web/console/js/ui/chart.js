import { language } from "../../../assets/js/text/index.js";
import { h, svg } from "../../../assets/js/ui/dom.js";
import { count, t } from "../text/index.js";

/** The time axis starts this wide, and then grows with the readings. */
const SHORTEST_MS = 60_000;

/** @typedef {{label: string, values: (number | undefined)[]}} Series a value for each time; none leaves a gap */

/**
 * The top of the axis: the next of 2, 4, 6, 8, 10, 20, 40…, so that half of it is whole too.
 * @param {number} most
 */
function axisTop(most) {
  const step = 2 * 10 ** Math.floor(Math.log10(Math.max(most, 2) - 1));
  return Math.max(step, Math.ceil(most / step) * step);
}

/**
 * Lines over time, under a legend that gives the latest value of each.
 * @param {string} title
 * @param {number[]} times oldest first
 * @param {Series[]} series
 */
export function chart(title, times, series) {
  const end = times.at(-1) ?? Date.now();
  const start = Math.min(times[0] ?? end, end - SHORTEST_MS);
  const most = Math.max(0, ...series.flatMap(({ values }) => values.map((value) => value ?? 0)));
  const top = axisTop(most);
  /** @param {Series["values"]} values */
  const path = (values) =>
    values.map((value, index) => {
      if (value === undefined) return "";
      const point = `${(100 * (times[index] - start)) / (end - start)},${100 - (100 * value) / top}`;
      // A line of no length, so that a lone reading shows as a dot.
      return values[index - 1] === undefined ? `M${point}h0` : `L${point}`;
    });
  const legend = series.map(({ label, values }, index) => {
    const latest = values.at(-1);
    return h(
      "div",
      { "data-series": index },
      h("dt", {}, label),
      h("dd", {}, latest === undefined ? "–" : count(latest)),
    );
  });
  /**
   * @param {string} side
   * @param {string[]} marks
   */
  const axis = (side, marks) =>
    h(
      "div",
      { class: `axis ${side}`, "aria-hidden": "true" },
      marks.map((mark) => h("span", {}, mark)),
    );
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": t.chartLabel(title, most) },
    [0, 50, 100].map((y) => svg("line", { x1: 0, x2: 100, y1: y, y2: y })),
    series.map(({ values }, index) => svg("path", { d: path(values).join(""), "data-series": index })).reverse(),
  );
  const clockTimes = [start, end].map((time) => new Date(time).toLocaleTimeString(language));
  return h(
    "section",
    { class: "panel", "aria-label": title },
    h("h2", {}, title),
    h("dl", { class: "legend" }, legend),
    h("div", { class: "chart" }, axis("values", [top, top / 2, 0].map(count)), plot, axis("times", clockTimes)),
  );
}
