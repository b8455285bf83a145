import { language } from "../../../assets/js/text/index.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

/** The console's words, in the language that the web client's module has picked. */
export const t = language === "zh" ? zh : en;

/** @param {Api.Int64 | number | undefined} value */
export const count = (value) => Number(value ?? 0).toLocaleString(language);
