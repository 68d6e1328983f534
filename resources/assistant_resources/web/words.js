// The page speaks French if the browser puts that before English.

import french from "./french.js";

const spoken = navigator.languages.map((each) => each.split("-")[0]).find((each) => ["en", "fr"].includes(each)) ?? "en";

export function t(english, ...values) {
  const words = spoken === "fr" && Object.hasOwn(french, english) ? french[english] : english;
  return values.length ? words.replace(/\{(\d)\}/g, (_, index) => values[index].toLocaleString(spoken)) : words;
}

export function translatePage() {
  document.documentElement.lang = spoken;
  for (const each of document.querySelectorAll("[data-t]")) each.textContent = t(each.textContent);
}
