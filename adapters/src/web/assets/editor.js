// The editor of scripts: a plain text box, whose own text is invisible, over a coloured copy of it.
// So typing, selecting, undoing and screen readers all work as in any box.
// @ts-check

import { tokens } from "./highlight.js";

/** @typedef {{ line: number, column: number, length: number, message: string }} Mark */

const INDENT = "  ";

/** @param {string} className @param {string} textContent */
const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });

/** @param {string} text @param {Mark[]} marks Those of this line. */
function drawLine(text, marks) {
  const line = span(marks.length > 0 ? "line faulty" : "line", "");
  line.append(...tokens(text).map((token) => (token.kind ? span(token.kind, token.text) : token.text)));
  for (const { column, length } of marks) {
    // The same letters again, unseen but for their underline, put it in its place in any font.
    const letters = [...text, " "];
    const underline = span("underline", letters.slice(0, column - 1).join(""));
    underline.append(span("", letters.slice(column - 1, column - 1 + length).join("")));
    line.append(underline);
  }
  if (marks.length > 0) line.append(span("message", marks.map(({ message }) => message).join("; ")));
  return line;
}

/** Scrolls the copy with the box. @param {HTMLTextAreaElement} box */
function follow(box) {
  const lines = box.parentElement?.querySelector("code");
  if (!lines) return;
  lines.style.translate = `${-box.scrollLeft}px ${-box.scrollTop}px`;
}

/** @param {HTMLElement} editor @param {boolean} isAnswered Whether its marks are those of its text. */
function draw(editor, isAnswered) {
  const [copy, box] = [editor.querySelector("pre"), editor.querySelector("textarea")];
  if (!copy || !box) return;
  /** @type {Mark[]} */
  const marks = isAnswered ? JSON.parse(editor.dataset.marks ?? "[]") : [];
  const lines = document.createElement("code");
  box.value.split("\n").forEach((text, place) => {
    lines.append(drawLine(text, marks.filter(({ line }) => line === place + 1)));
  });
  copy.replaceChildren(lines);
  follow(box);
}

function drawAll() {
  for (const editor of document.querySelectorAll(".code")) if (editor instanceof HTMLElement) draw(editor, true);
}

/** @param {EventTarget | null} target @returns {target is HTMLTextAreaElement} */
const isCode = (target) => target instanceof HTMLTextAreaElement && target.matches(".code textarea");

document.addEventListener("input", ({ target }) => {
  if (isCode(target) && target.parentElement) draw(target.parentElement, false);
});
document.addEventListener("scroll", ({ target }) => isCode(target) && follow(target), true);
document.addEventListener("updated", drawAll);

/** Starts the next line as deep as this one, or deeper after a brace. @param {HTMLTextAreaElement} box */
function breakLine(box) {
  const line = box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
  const indent = (line.match(/^\s*/)?.[0] ?? "") + (line.trimEnd().endsWith("{") ? INDENT : "");
  // It is deprecated, but nothing else edits a box and leaves its history of undoing.
  return document.execCommand("insertText", false, `\n${indent}`);
}

/** Moves a whole number by one. An empty box starts from the script's own value. @param {HTMLInputElement} box @param {number} step */
function nudge(box, step) {
  const text = box.value || box.placeholder;
  if (!/^-?\d{1,15}$/.test(text)) return false;
  box.value = String(Number(text) + step);
  return box.dispatchEvent(new Event("input", { bubbles: true }));
}

// Tab is left alone, so that the keyboard can leave the editor.
document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  let isDone = false;
  if (isCode(target) && key === "Enter" && !event.isComposing) {
    isDone = event.ctrlKey || event.metaKey;
    if (isDone) target.form?.requestSubmit(target.form.querySelector("button"));
    else isDone = breakLine(target);
  } else if (target instanceof HTMLInputElement && "steps" in target.dataset && /^Arrow(Up|Down)$/.test(key)) {
    isDone = nudge(target, (key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
  }
  if (isDone) event.preventDefault();
});

drawAll();
