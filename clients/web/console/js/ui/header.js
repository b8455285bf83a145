import { language, switchLanguage } from "../../../assets/js/text/index.js";
import { h } from "../../../assets/js/ui/dom.js";
import { button } from "../../../assets/js/ui/widgets.js";
import { t } from "../text/index.js";

export const brand = () => h("p", { class: "brand" }, h("span", { class: "avatar landlord" }), t.title);

export function languageButton() {
  const [lang, label] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  return button(label, switchLanguage, { class: "chip", lang });
}
