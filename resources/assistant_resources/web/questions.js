// A card for each question. Its field holds the answer, and choosing a candidate fills it.

import { $, make, marked, tag, written } from "./dom.js";
import { t } from "./words.js";

const MARGIN = 90; // characters of context on either side
const MOST_CANDIDATES = 5;
const PROVENANCES = {
  official: "official",
  "official, repaired": "official, repaired",
  termbase: "termbase",
  memory: "earlier translations",
};

export function showQuestions({ questions, answers, languages }) {
  const cards = questions.map((each, index) => card(each, index, answers[index] ?? "", languages));
  $("cards").replaceChildren(...cards);
  count();
}

export function givenAnswers() {
  const fields = [...$("cards").querySelectorAll(".own input")];
  return Object.fromEntries(fields.map(({ value }, index) => [index, value]).filter(([, value]) => value.trim()));
}

// Enter goes on to the next question, as in the window, and from the last to the button.
$("cards").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const next = event.target.closest(".question").nextElementSibling;
  next?.scrollIntoView({ block: "nearest" });
  (next?.querySelector(":checked") ?? next?.querySelector(".own input") ?? $("answer")).focus();
});

function count() {
  const given = Object.keys(givenAnswers()).length;
  $("answered").textContent = t("Answered: {0} of {1}", given, $("cards").children.length);
}

function card(question, index, answer, [source, target]) {
  const field = make("input", { ...written(target), value: answer, maxLength: 1000, spellcheck: false, autocomplete: "off" });
  const option = (value, ...label) => make("label", {}, make("input", { type: "radio", name: `q${index}`, value }), ...label);
  const offered = question.candidates.slice(0, MOST_CANDIDATES);
  const options = make(
    "div",
    { className: "options" },
    option("", t("Leave it to the engine")),
    ...offered.map(({ text, provenance }) =>
      option(text, make("bdi", written(target), text), provenance in PROVENANCES && make("small", {}, t(PROVENANCES[provenance]))),
    ),
    !offered.some(({ text }) => text === question.source) && option(question.source, t("Keep it untranslated")),
  );
  const follow = () => {
    for (const radio of options.querySelectorAll("input")) radio.checked = radio.value === field.value.trim();
    count();
  };
  options.addEventListener("change", (event) => {
    field.value = event.target.value;
    count();
  });
  field.addEventListener("input", follow);
  follow();
  const times = question.count > 1 ? t("{0} times", question.count) : t("once");
  return make(
    "fieldset",
    { className: "card question" },
    make("legend", {}, make("bdi", written(source), question.source), " ", make("small", {}, times)),
    make("div", {}, ...question.reasons.map((reason) => tag(t(reason), "caution"))),
    ...question.contexts.map(({ text, span }) => make("p", { className: "quoted", ...written(source) }, ...marked(text, [span], MARGIN))),
    question.difference && make("p", { className: "hint" }, t("Changed from the original:"), " ", make("bdi", written(source), question.difference)),
    question.draft && make("p", { className: "muted" }, t("The engine would write:"), " ", make("bdi", written(target), question.draft)),
    options,
    make("label", { className: "own" }, t("Your answer"), field),
  );
}
