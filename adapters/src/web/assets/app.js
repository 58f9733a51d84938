// What the user does, turned into requests. Without the script, every form and link still works.
// @ts-check

import { noteEdit } from "./morph.js";
import { adoptAddress, enqueue, fetchPage, isBusy, sendForm } from "./live.js";
import { adoptNotice, announce, dismissNotice } from "./status.js";
import { isGhost } from "./steady.js";

const TYPING_PAUSE_MS = 150;

/** The live form that was edited, and has not been sent since. @type {HTMLFormElement | null} */
let edited = null;
let typing = 0;

/** Sends any edit that still waits for a pause, so that it comes before what the user does next. */
function flushEdit() {
  clearTimeout(typing);
  const form = edited;
  edited = null;
  if (form) enqueue({ source: form, isEdit: true, run: (signal) => sendForm(form, null, signal, true) });
}

/** A form whose results follow what is typed. @param {HTMLFormElement} form */
const isLive = (form) => form.hasAttribute("data-live");

/** @param {Event} event */
function followEdit({ target }) {
  if (!(target instanceof Element)) return;
  noteEdit(target);
  const form = "form" in target ? target.form : null;
  if (!(form instanceof HTMLFormElement) || !isLive(form) || target.closest("[data-not-live]")) return;
  if (edited !== form) flushEdit();
  edited = form;
  clearTimeout(typing);
  typing = window.setTimeout(flushEdit, TYPING_PAUSE_MS);
}

document.addEventListener("input", followEdit);

document.addEventListener("change", (event) => {
  const { target } = event;
  // What chooses from a menu on the user's behalf may send no input event.
  if (target instanceof HTMLSelectElement) followEdit(event);
  // A form whose choices are kept as soon as they are made.
  const form = target instanceof Element ? target.closest("form[data-saves]") : null;
  if (form instanceof HTMLFormElement) form.requestSubmit();
});

document.addEventListener("click", async ({ target }) => {
  const box = target instanceof HTMLElement && document.getElementById(target.dataset.copies ?? "");
  if (!(box instanceof HTMLInputElement)) return;
  // Only a secure page has a clipboard. On any other the text is left selected.
  box.select();
  await navigator.clipboard?.writeText(box.value);
  if (navigator.clipboard) announce("Copied.");
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const question = form.querySelector("input[name=confirm]")?.getAttribute("value");
  if (question && !confirm(question)) return;
  flushEdit();
  // The form is read when its turn comes, by when the button may have come to mean something else.
  const meaning = () => (submitter?.hasAttribute("data-changes-value") ? "" : submitter?.getAttribute("value"));
  const meant = meaning();
  const source = submitter ?? form;
  enqueue({
    source,
    repeats: source.hasAttribute("data-repeats"),
    label: source.dataset.working,
    run: async (signal) => {
      if (source.isConnected && !isGhost(source) && meaning() === meant) await sendForm(form, submitter, signal, false);
    },
  });
});

document.addEventListener("click", (event) => {
  const pressed = event.target instanceof Element && event.target.closest("a[href], button");
  if (!(pressed instanceof HTMLElement)) return;
  // A double click is one click, but on a button that counts, such as "one more".
  const isEcho = event.detail > 1 && !pressed.hasAttribute("data-repeats");
  if (isEcho || (isGhost(pressed) && pressed instanceof HTMLButtonElement)) return event.preventDefault();
  if (!(pressed instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (pressed.getAttribute("href")?.startsWith("#")) return;
  flushEdit();
  if (pressed.hasAttribute("data-live")) {
    event.preventDefault();
    enqueue({ source: pressed, repeats: true, run: (signal) => fetchPage(pressed.href, signal, pressed) });
  } else if (isBusy() && pressed.closest("main, .who")) {
    // Its address holds the state of the page, which is about to change.
    event.preventDefault();
    enqueue({ source: pressed, run: async () => location.assign(pressed.href) });
  }
});

document.addEventListener("keydown", (event) => {
  const { key, ctrlKey, metaKey, target } = event;
  if (key === "Escape") dismissNotice();
  // A box for text has an undo of its own.
  const isTyping = target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio])");
  const undo = document.querySelector("#toast button[name=change]");
  if (key !== "z" || !(ctrlKey || metaKey) || isTyping || !(undo instanceof HTMLElement)) return;
  // The browser would also take back what was last typed, wherever that was.
  event.preventDefault();
  undo.click();
});

adoptAddress();
adoptNotice();
