// Signing in and out, and going between the two views.

import { ask } from "./api.js";
import * as concordance from "./concordance.js";
import { $, complain, on, session, show } from "./dom.js";
import * as translate from "./translate.js";
import { translatePage } from "./words.js";

const VIEWS = { "to-translate": translate, "to-concordance": concordance };

function visit(chosen) {
  for (const [id, view] of Object.entries(VIEWS)) {
    $(id).setAttribute("aria-current", id === chosen);
    view.setInView(id === chosen);
  }
}

async function enter() {
  Object.assign(session, await ask("GET", "/web/session"));
  $("user").textContent = session.name;
  $("views").hidden = $("account").hidden = false;
  concordance.begin();
  translate.begin();
  visit("to-translate");
}

// What was typed stays for when they sign in again. Signing out loads the page anew.
addEventListener("signed-out", () => {
  $("views").hidden = $("account").hidden = true;
  $("feedback").close();
  translate.setInView(false);
  show($("sign-in"), $("token"));
});

on($("sign-in"), "submit", async () => {
  await ask("POST", "/web/sign-in", { token: $("token").value });
  $("token").value = "";
  await enter();
});

on($("sign-out"), "click", async () => {
  await ask("DELETE", "/web/session").catch((error) => {
    if (error.status !== 401) throw error;
  });
  location.replace("/");
});

for (const id of Object.keys(VIEWS)) on($(id), "click", () => visit(id));
translatePage();
enter().catch((error) => error.status === 401 || complain(error.message));
