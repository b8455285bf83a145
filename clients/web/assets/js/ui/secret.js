import { t } from "../text/index.js";
import { fill, h } from "./dom.js";
import { button, openDialog } from "./widgets.js";

/**
 * Copies a field's text, and says whether that worked.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
export async function copyFrom(input) {
  input.select();
  // Plain-http addresses have no navigator.clipboard.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  return copied || document.execCommand("copy");
}

/**
 * Shows something that the server gives only once. Resolves when the dialog has been closed.
 * @param {string} title
 * @param {string} explanation
 * @param {string} secret
 */
export function showSecret(title, explanation, secret) {
  const text = h("textarea", { class: "secret", readonly: true, rows: 2, "aria-label": title }, secret);
  const copy = button(t.copy, async () => (await copyFrom(text)) && fill(copy, t.copiedIt));
  const done = button(t.savedIt, () => dialog.close(), { class: "button primary" });
  const dialog = openDialog(title, h("p", {}, explanation), text, h("div", { class: "actions" }, copy, done));
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}
