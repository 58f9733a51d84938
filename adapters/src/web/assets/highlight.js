// The colours of a script. It only looks at words, as the text is seldom whole while it is typed.
// @ts-check

const KEYWORDS = new Set([
  "and", "or", "not", "true", "false", "input", "if", "else", "while", "repeat", "for", "in", "break",
  "continue", "fn", "return", "given", "output", "choose", "maximize", "minimize",
]);

const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/u,
    /(?<label>"[^"]*"?)/u,
    /(?<dice>\d*[dD](?:\d+|%|[fF](?![\p{L}\d_])|(?=[({]))(?:[a-zA-Z!]+\d*)*)/u,
    /(?<number>\d+(?:\.\d+)?%?)/u,
    /(?<name>[\p{L}_][\p{L}\d_]*)/u,
  ].map((pattern) => pattern.source).join("|"),
  "gu",
);

/**
 * The pieces of one line, each with its kind, which is empty for plain text.
 * @param {string} line @returns {{ text: string, kind: string }[]}
 */
export function tokens(line) {
  const pieces = [];
  let end = 0;
  for (const match of line.matchAll(TOKEN)) {
    const [text] = match;
    let kind = Object.entries(match.groups ?? {}).find(([, found]) => found !== undefined)?.[0] ?? "";
    const after = match.index + text.length;
    if (kind === "name") kind = KEYWORDS.has(text.toLowerCase()) ? "keyword" : line[after] === "(" ? "call" : "";
    pieces.push({ text: line.slice(end, match.index), kind: "" }, { text, kind });
    end = after;
  }
  return [...pieces, { text: line.slice(end), kind: "" }].filter(({ text }) => text !== "");
}
