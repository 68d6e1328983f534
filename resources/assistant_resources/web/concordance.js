// The concordancer: a phrase in earlier translations, and the ways in which they render it.

import { ask } from "./api.js";
import { $, columnHeads, make, marked, offerLanguages, on, session, show, written } from "./dom.js";
import { t } from "./words.js";

const AT_FIRST = 50;
const MOST = 800;
const MOST_RENDERINGS = 8;

let sought = null;

export function setInView(is) {
  if (is) show($("concordance"), $("phrase"));
}

export function begin() {
  offerLanguages($("search-source"), session.searchable, session.searchable);
  offerTargets();
  $("renderings").replaceChildren();
  $("hit-table").hidden = $("more-hits").hidden = true;
  $("search").hidden = session.searchable.length < 2;
  $("found").textContent = $("search").hidden
    ? t("The server has no earlier translations that you may read.")
    : t("Type a word or a phrase, to see it in your organization’s earlier translations.");
}

function offerTargets() {
  const others = session.searchable.filter((each) => each !== $("search-source").value);
  offerLanguages($("search-target"), others, others);
}

async function search(wanted) {
  const { hits, translations, total, is_capped } = await ask("POST", "/v1/concordance", wanted);
  const languages = [wanted.source, wanted.target];
  const showHits = (some) => $("hits").replaceChildren(...some.map((hit) => row(hit, languages)));
  sought = wanted;
  $("found").textContent = hits.length
    ? t(is_capped ? "Showing {0} of more than {1}, newest first." : "Showing {0} of {1}, newest first.", hits.length, total)
    : t("Nothing was found. Try fewer words, or end a word with *.");
  const buttons = translations.slice(0, MOST_RENDERINGS).map(({ text, units }) => {
    const label = [make("bdi", written(wanted.target), text), " ", make("small", {}, `${units.length}`)];
    const button = make("button", { type: "button", ariaPressed: "false" }, ...label);
    on(button, "click", () => {
      const narrows = button.ariaPressed !== "true";
      for (const each of buttons) each.ariaPressed = String(each === button && narrows);
      showHits(narrows ? hits.filter(({ unit }) => units.includes(unit)) : hits);
    });
    return button;
  });
  $("renderings").replaceChildren(...buttons);
  columnHeads($("hit-heads"), languages, t("Document"));
  showHits(hits);
  $("hit-table").hidden = !hits.length;
  $("more-hits").hidden = hits.length < wanted.limit || hits.length >= Math.min(total, MOST);
}

function row({ lines, document, memory, date }, languages) {
  const cells = languages.map((language, index) => {
    const { text, span } = lines[index];
    return make("td", {}, make("p", written(language), ...marked(text, span ? [span] : [])));
  });
  const facts = [document || memory, date.slice(0, 10)].map((fact) => make("p", {}, make("bdi", {}, fact)));
  return make("tr", {}, ...cells, make("td", { className: "side" }, ...facts));
}

on($("search"), "submit", () => {
  const languages = { source: $("search-source").value, target: $("search-target").value };
  return search({ ...languages, phrase: $("phrase").value, inflected: true, limit: AT_FIRST });
});
on($("more-hits"), "click", () => search({ ...sought, limit: 2 * sought.limit }));
on($("search-source"), "change", offerTargets);
