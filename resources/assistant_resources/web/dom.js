// Building the page. Text only ever enters it as text nodes: the policy forbids any other way.

import { t } from "./words.js";

const LONGEST_WORD = 20;

export const $ = (id) => document.getElementById(id);
export const session = {}; // what the server has said of this token

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const tag = (text, tone = "") => make("span", { className: `tag ${tone}` }, text, " ");

// The properties of an element that holds text in a language.
export function written(language) {
  const isRightToLeft = session.right_to_left.includes(language.split("-")[0]);
  return { lang: language, dir: isRightToLeft ? "rtl" : "ltr" };
}

// The server counts code points. With `margin`, about so many stay on either side of the spans.
export function marked(text, spans, margin = Infinity) {
  const letters = [...text];
  const part = (start, end) => letters.slice(start, end).join("");
  const atSpace = (cut) => {
    const ahead = letters.slice(cut, cut + LONGEST_WORD).indexOf(" ");
    return cut + Math.max(ahead, 0);
  };
  let at = spans[0]?.[0] > margin ? atSpace(spans[0][0] - margin) : 0;
  const parts = [at > 0 && "…"];
  for (const [start, end] of spans) {
    if (start < at) continue;
    parts.push(part(at, start), make("mark", {}, part(start, end)));
    at = end;
  }
  const end = at + margin + LONGEST_WORD < letters.length ? atSpace(at + margin) : letters.length;
  return [...parts, part(at, end), end < letters.length && " …"].filter(Boolean);
}

export function languageName(language) {
  try {
    const spoken = document.documentElement.lang;
    const name = new Intl.DisplayNames(spoken, { type: "language" }).of(language);
    return name[0].toLocaleUpperCase(spoken) + name.slice(1);
  } catch {
    return language;
  }
}

// It keeps the present choice if it can, and else takes the first of `liked` that there is.
export function offerLanguages(select, languages, liked = [], first = []) {
  const wanted = [...(select.options.length ? [select.value] : []), ...liked];
  const options = [...new Set(languages)].map((each) => new Option(languageName(each), each));
  select.replaceChildren(...first, ...options.sort((a, b) => a.text.localeCompare(b.text)));
  const chosen = wanted.find((each) => [...select.options].some(({ value }) => value === each));
  if (chosen !== undefined) select.value = chosen;
}

export function columnHeads(row, languages, last) {
  const heads = languages.map((each) => make("th", { scope: "col", dir: written(each).dir }, make("bdi", {}, languageName(each))));
  row.replaceChildren(...heads, ...(last ? [make("th", { scope: "col", className: "side" }, last)] : []));
}

export function show(screen, focus = screen.querySelector("h1")) {
  if (!screen.hidden) return;
  for (const each of document.querySelectorAll(".screen")) each.hidden = each !== screen;
  $("problem").textContent = "";
  scrollTo(0, 0);
  focus.focus({ preventScroll: true });
}

export function complain(message, problem = $("problem")) {
  problem.textContent = t(message);
  problem.scrollIntoView({ block: "center" });
}

export function announce(message) {
  $("news").textContent = message;
}

// Runs `work` for an event, one at a time, and shows whatever goes wrong.
export function on(element, event, work, problem = $("problem")) {
  let isBusy = false;
  element.addEventListener(event, async (happening) => {
    if (event === "submit") happening.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      problem.textContent = "";
      await work(happening);
    } catch (error) {
      complain(error.message, problem);
    } finally {
      isBusy = false;
    }
  });
}
