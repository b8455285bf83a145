import { h } from "../../../assets/js/ui/dom.js";
import { field, form } from "../../../assets/js/ui/widgets.js";
import { signIn } from "../key.js";
import { t } from "../text/index.js";
import { brand, languageButton } from "../ui/header.js";
import { note } from "../ui/parts.js";

/**
 * @param {string} problem why the key from before a reload did not work, if it did not
 * @param {() => void} after
 */
export function signInPage(problem, after) {
  const key = h("input", { type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  const signInForm = form([field(t.key, key), note(t.keyNote)], t.signIn, () => signIn(key.value).then(after));
  signInForm.querySelector(".problem")?.append(problem);
  return h("main", { class: "panel sign-in" }, h("div", { class: "heading" }, brand(), languageButton()), signInForm);
}
