// Sending a text or a file, and following it. Its id is in the address, so a reload finds it.

import { ask } from "./api.js";
import { $, complain, offerLanguages, on, session, show } from "./dom.js";
import { givenAnswers, showQuestions } from "./questions.js";
import { showResult } from "./result.js";
import { t } from "./words.js";

const STAGES = {
  sending: "Sending…",
  waiting: "Waiting for its turn…",
  reading: "Reading…",
  analysing: "Looking for questions…",
  translating: "Translating…",
};
const MOST_MISSES = 10; // in a row, while the server cannot be reached

let file = null;
let upload = null; // as the server last showed it
let turn = 0; // it rises whenever what is under way is given up
let screen = $("start");
let isInView = false;

const address = (id) => `/web/uploads/${encodeURIComponent(id)}`;

export function setInView(is) {
  isInView = is;
  if (is) go(screen);
}

export function begin() {
  const sources = session.pairs.map(([source]) => source);
  const detect = new Option(t("Detect the language"), "");
  offerLanguages($("source"), sources, new Set(sources).size === 1 ? sources : [], [detect]);
  offerTargets();
  $("no-engine").hidden = sources.length > 0;
  $("send").disabled = sources.length === 0;
  $("file").accept = session.endings.join();
  $("file-hint").textContent = t("Or drop one here: Word, plain text or XLIFF, up to {0} MB.", session.megabytes);
  screen = $("start");
  if (location.hash) pursue("waiting", () => ask("GET", address(location.hash.slice(1))));
}

function offerTargets() {
  const pairs = session.pairs.filter(([source]) => ["", source].includes($("source").value));
  const liked = [remembered(), document.documentElement.lang];
  offerLanguages($("target"), pairs.map(([, target]) => target), liked);
}

function remembered(target) {
  try {
    return target ? localStorage.setItem("target", target) : localStorage.getItem("target");
  } catch {
    return null; // the browser keeps nothing for this site
  }
}

function go(next) {
  screen = next;
  if (isInView) show(next, next === $("start") && !file ? $("text") : undefined);
}

function take(chosen) {
  const name = chosen?.name.toLowerCase();
  $("file").value = "";
  if (chosen && !session.endings.some((ending) => name.endsWith(ending))) {
    throw new Error(t("This page takes Word (.docx), plain text (.txt) and XLIFF files."));
  }
  if (chosen?.size > session.megabytes * 1e6) {
    throw new Error(t("This page takes files of up to {0} MB.", session.megabytes));
  }
  file = chosen;
  $("file-name").textContent = file?.name ?? "";
  $("pasting").hidden = $("file-hint").hidden = Boolean(file);
  $("chosen").hidden = !file;
  $(file ? "send" : "text").focus();
}

function showWork({ stage, done, total }) {
  $("stage").textContent = t(STAGES[stage]);
  $("reached").textContent = total ? t("{0} of {1} sentences", done, total) : "";
  if (done) $("progress").value = done / total;
  else $("progress").removeAttribute("value");
  go($("working"));
}

// Makes a request about an upload, and follows it until it needs the user again.
async function pursue(stage, request, fallback = $("start")) {
  const own = ++turn;
  try {
    showWork({ stage });
    let latest = await request();
    if (own !== turn) return remove(latest);
    history.replaceState(null, "", `#${latest.id}`);
    for (let misses = 0; (upload = latest).stage in STAGES; ) {
      showWork(upload);
      try {
        latest = await ask("GET", address(upload.id));
        misses = 0;
      } catch (error) {
        if (![0, 429, 502, 503, 504].includes(error.status) || ++misses > MOST_MISSES) throw error;
        await new Promise((resolve) => setTimeout(resolve, 3000));
      }
      if (own !== turn) return;
    }
    arrive();
  } catch (error) {
    if (own !== turn) return;
    if (error.status === 404 || error.status === 401 || fallback === $("start")) startAgain();
    else go(fallback);
    complain(error.message);
  }
}

function arrive() {
  const { stage, problem } = upload;
  if (stage === "failed") {
    startAgain();
  } else {
    showQuestions(upload);
    if (stage === "done") showResult(upload, `${address(upload.id)}/file`);
    go($(stage === "done" ? "result" : "questions"));
  }
  if (problem) complain(problem);
}

// If that fails, the server removes it within the hour.
const remove = ({ id }) => ask("DELETE", address(id)).catch(() => {});

function startAgain() {
  turn++;
  if (upload && !$("views").hidden) remove(upload);
  upload = null;
  history.replaceState(null, "", "/");
  go($("start"));
}

on($("start"), "submit", () => {
  if (!file && !$("text").value.trim()) throw new Error(t("Paste a text, or choose a file."));
  const query = new URLSearchParams({ source: $("source").value, target: $("target").value });
  const named = file ? { "X-File-Name": encodeURIComponent(file.name) } : {};
  const body = file ?? new Blob([$("text").value]);
  remembered($("target").value);
  pursue("sending", () => ask("POST", `/web/uploads?${query}`, body, named));
});

on($("questions"), "submit", () => {
  const answers = givenAnswers();
  pursue("translating", () => ask("PUT", `${address(upload.id)}/answers`, answers), $("questions"));
});

on($("source"), "change", offerTargets);
on($("choose"), "click", () => $("file").click());
on($("file"), "change", () => $("file").files.length && take($("file").files[0]));
on($("unchoose"), "click", () => take(null));
on($("change"), "click", () => go($("questions")));
on($("cancel"), "click", startAgain);
for (const button of document.querySelectorAll(".start-again")) on(button, "click", startAgain);

$("text").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) $("send").click();
});

// Anywhere on the page, or else the browser would leave it to show the file.
for (const event of ["dragover", "dragleave", "drop"]) {
  addEventListener(event, (drag) => {
    if (!drag.dataTransfer.types.includes("Files")) return;
    drag.preventDefault();
    document.body.classList.toggle("dragging", event === "dragover");
  });
}
on(window, "drop", ({ dataTransfer: { files } }) => files.length && !$("start").hidden && take(files[0]));
