// The translation, sentence by sentence, and feedback on it.

import { ask } from "./api.js";
import { $, announce, columnHeads, make, marked, on, session, tag, written } from "./dom.js";
import { t } from "./words.js";

const AT_ONCE = 100; // rows
const ORIGINS = { memory: "earlier translation", quotation: "official translation", file: "already in the file" };
const FLAGS = {
  untranslated: "not translated",
  "breaks an answer": "kept as it was, without your answer",
  "breaks a term": "kept as it was, without the usual term",
  incomplete: "may be incomplete",
};

let rows = [];
let languages = [];
let subject = null; // of the feedback being given: its text, its translation and its button

export function showResult(upload, address) {
  const { name, text, notices } = upload.translation;
  const isPasted = text !== null;
  ({ languages } = upload);
  ({ rows } = upload.translation);
  $("made").textContent = t("This is a machine’s draft ({0}). Have it checked before you rely on it.", upload.engine);
  const flagged = rows.filter(({ flags }) => flags.length).length;
  const notes = [...notices, ...(flagged ? [t("Sentences to check, marked below: {0}", flagged)] : [])];
  $("notices").replaceChildren(...notes.map((note) => make("li", {}, note)));
  Object.assign($("translation"), written(languages[1]), { textContent: text, hidden: !isPasted, tabIndex: 0 });
  Object.assign($("copy"), { hidden: !isPasted, textContent: t("Copy") });
  Object.assign($("download"), { hidden: isPasted, href: address });
  $("download").replaceChildren(t("Download"), " ", make("bdi", {}, name));
  $("change").hidden = !upload.questions.length;
  Object.assign($("rate"), { hidden: !session.gives_feedback || !rows.some(takesFeedback), textContent: t("Rate this translation") });
  columnHeads($("row-heads"), languages, session.gives_feedback && make("span", { className: "unseen" }, t("Feedback")));
  $("rows").replaceChildren();
  showMore();
}

const takesFeedback = ({ source, target }) =>
  source.trim() && target.trim() && Math.max(source.length, target.length) <= session.longest_feedback;

function showMore() {
  const start = $("rows").children.length;
  $("rows").append(...rows.slice(start, start + AT_ONCE).map((each, index) => row(each, start + index)));
  $("more").hidden = start + AT_ONCE >= rows.length;
}

function row(sentence, index) {
  const button = make("button", { type: "button", className: "quiet" }, t("Rate or correct"));
  button.setAttribute("aria-describedby", `source-${index}`);
  on(button, "click", () => openFeedback({ ...sentence, button }));
  return make(
    "tr",
    {},
    make("td", {}, make("p", { id: `source-${index}`, ...written(languages[0]) }, sentence.source)),
    make(
      "td",
      {},
      make("p", written(languages[1]), ...marked(sentence.target, sentence.answered)),
      sentence.origin in ORIGINS && tag(t(ORIGINS[sentence.origin]), "good"),
      ...sentence.flags.map((flag) => tag(t(FLAGS[flag]), "caution")),
    ),
    session.gives_feedback && make("td", { className: "side" }, takesFeedback(sentence) && button),
  );
}

// A rating of the whole goes with as many of its sentences as one piece of feedback holds.
function opening() {
  let whole = null;
  for (const { source, target } of rows.filter(takesFeedback)) {
    const longer = whole ? { source: `${whole.source} ${source}`, target: `${whole.target} ${target}` } : { source, target };
    if (!takesFeedback(longer)) break;
    whole = longer;
  }
  return whole;
}

function openFeedback(chosen, isWhole = false) {
  subject = chosen;
  $("feedback-form").reset();
  $("feedback-problem").textContent = "";
  $("feedback-title").textContent = isWhole ? t("Rate this translation") : t("Rate or correct");
  Object.assign($("feedback-source"), written(languages[0]), { textContent: chosen.source, hidden: isWhole });
  Object.assign($("correction"), written(languages[1]), { value: chosen.target });
  $("correction").maxLength = $("comment").maxLength = session.longest_feedback;
  $("correcting").hidden = isWhole && rows.length > 1;
  $("feedback-hint").textContent = isWhole
    ? t("It goes to the terminologists, with the first {0} characters of the text, and is kept.", session.longest_feedback)
    : t("It goes to the terminologists, with this sentence, and is kept.");
  $("feedback").showModal();
}

async function sendFeedback() {
  const { source, target, button } = subject;
  const rating = Number($("feedback-form").elements.rating.value) || null;
  const isChanged = $("correction").value.trim() !== target.replace(/\r\n?/g, "\n").trim();
  const item = { text: source, translation: target, rating, comment: $("comment").value, correction: isChanged ? $("correction").value : "" };
  if (!(rating || item.comment.trim() || item.correction.trim())) {
    throw new Error(t("Give a rating, a correction or a comment."));
  }
  $("feedback-send").textContent = t("Sending…");
  try {
    await ask("POST", "/v1/feedback", { source: languages[0], target: languages[1], items: [item] });
  } finally {
    $("feedback-send").textContent = t("Send");
  }
  if (subject.button === button) $("feedback").close();
  announce((button.textContent = t("Sent. Thank you")));
}

async function copy() {
  getSelection().selectAllChildren($("translation"));
  // Only a secure page has the clipboard.
  await (navigator.clipboard?.writeText($("translation").textContent) ?? document.execCommand("copy"));
  announce(($("copy").textContent = t("Copied")));
}

on($("feedback-form"), "submit", sendFeedback, $("feedback-problem"));
on($("feedback-cancel"), "click", () => $("feedback").close());
on($("rate"), "click", () => openFeedback({ ...opening(), button: $("rate") }, true));
on($("more"), "click", showMore);
on($("copy"), "click", copy);
