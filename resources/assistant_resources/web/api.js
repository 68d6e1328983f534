// Asking the server. A failure is thrown with its status, and a message for a person.

import { t } from "./words.js";

export async function ask(method, path, body, headers = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  let answer;
  try {
    answer = await fetch(path, {
      method,
      body: isJson ? JSON.stringify(body) : body,
      headers: {
        "X-Foreword-Page": "1",
        "Content-Type": isJson ? "application/json" : "application/octet-stream",
        ...headers,
      },
    });
  } catch {
    throw failure(0, t("The server cannot be reached. Check the network, and try again."));
  }
  if (answer.ok) return answer.status === 204 ? null : answer.json();
  if (answer.status === 401 && path !== "/web/sign-in") {
    dispatchEvent(new Event("signed-out"));
    throw failure(401, t("Your session has ended. Sign in again."));
  }
  const told = await answer.json().catch(() => ({})); // a proxy's own page is no JSON
  throw failure(answer.status, told.error ?? t("The server is not answering. Try again shortly."));
}

const failure = (status, message) => Object.assign(new Error(message), { status });
