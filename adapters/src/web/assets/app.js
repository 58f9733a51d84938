// Live updates. The server renders whole pages; this script swaps the parts marked data-region.
// Without it, every form and link still works.
// @ts-check
"use strict";

const TYPING_PAUSE_MS = 150;
/** Requests run in turn, so that no edit overtakes another. */
let queue = Promise.resolve();
let pending = 0;
let typing = 0;

/** @param {Node[]} nodes */
function toast(nodes) {
  document.getElementById("toast")?.replaceChildren(...nodes);
}

/** @param {Document} fresh */
function swap(fresh) {
  const focused = document.activeElement?.id;
  const open = [...document.querySelectorAll("details[id][open]")].map((details) => details.id);
  for (const region of document.querySelectorAll("[data-region]")) {
    const replacement = fresh.getElementById(region.id);
    if (replacement) region.replaceWith(replacement);
  }
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} url @param {URLSearchParams} [body] */
async function load(url, body) {
  const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "x-live": "1" } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const refusal = fresh.querySelector("[data-refusal]");
  if (refusal) return toast([refusal]);
  if (new URL(response.url).pathname !== location.pathname) return location.assign(response.url);
  toast([]);
  swap(fresh);
  history.replaceState(null, "", response.url);
}

/** @param {string} url @param {URLSearchParams} [body] */
function enqueue(url, body) {
  pending += 1;
  document.body.setAttribute("aria-busy", "true");
  queue = queue
    .then(() => load(url, body))
    .catch(() => {
      const alert = document.createElement("p");
      alert.className = "alert";
      alert.textContent = "The server did not answer.";
      toast([alert]);
    })
    .finally(() => {
      pending -= 1;
      document.body.setAttribute("aria-busy", String(pending > 0));
    });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} [button] */
function fields(form, button) {
  return new URLSearchParams([...new FormData(form, button)].map(([key, value]) => [key, String(value)]));
}

/** @param {HTMLFormElement} form */
function follow(form) {
  clearTimeout(typing);
  const given = [...fields(form)].filter(([, value], place) => value !== "" || place === 0);
  enqueue(`${form.getAttribute("action")}?${new URLSearchParams(given)}`);
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form[data-live]");
  if (!(form instanceof HTMLFormElement)) return;
  clearTimeout(typing);
  typing = window.setTimeout(() => follow(form), TYPING_PAUSE_MS);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (form.matches("[data-live]")) {
    event.preventDefault();
    follow(form);
  } else if (form.closest("[data-swap]")) {
    event.preventDefault();
    enqueue(form.getAttribute("action") ?? "", fields(form, event.submitter));
  }
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("#toast")) toast([]);
  const link = event.target.closest("a[data-live]");
  if (link instanceof HTMLAnchorElement && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    enqueue(link.href);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") toast([]);
});
