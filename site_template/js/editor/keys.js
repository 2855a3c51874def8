// Indentation in a plain text area. Edits go through execCommand, the one way that keeps the undo history.

const INDENT = "    ";

/** Some browsers report a scripted edit as if it had been typed. */
let editing = false;

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
export function replaceRange(area, start, end, text) {
  area.focus();
  area.setSelectionRange(start, end);
  editing = true;
  document.execCommand(text ? "insertText" : "delete", false, text);
  editing = false;
}

/** @param {HTMLTextAreaElement} area */
export function helpTyping(area) {
  // Tab passes through the editor until the learner clicks or types in it, and again after Escape.
  let tabIndents = false;
  for (const type of ["click", "input", "blur"]) {
    area.addEventListener(type, () => {
      tabIndents = type !== "blur";
    });
  }
  area.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") tabIndents = false;
    if (event.key === "Tab" && tabIndents && shiftLines(area, event.shiftKey)) event.preventDefault();
  });

  // Not keydown: a phone's keyboard does not name its keys.
  area.addEventListener("beforeinput", (event) => {
    if (editing || !event.cancelable) return;
    const { selectionStart: start, selectionEnd: end } = area;
    const before = area.value.slice(lineStart(area), start);
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      replaceRange(area, start, end, `\n${nextIndent(before)}`);
    } else if (event.inputType === "deleteContentBackward" && start === end && /^ +$/.test(before)) {
      event.preventDefault();
      replaceRange(area, start - (before.length % INDENT.length || INDENT.length), end, "");
    }
  });
}

/** @param {HTMLTextAreaElement} area */
const lineStart = ({ value, selectionStart }) => value.slice(0, selectionStart).lastIndexOf("\n") + 1;

/** @param {string} line */
function nextIndent(line) {
  const indent = line.replace(/[^ \t].*/s, "");
  if (/^[^#]*:\s*(#.*)?$/.test(line)) return indent + INDENT;
  const leaves = /^\s*(return|raise|pass|break|continue)\b/.test(line) && !/[([{,\\]\s*$/.test(line);
  return leaves ? indent.slice(INDENT.length) : indent;
}

/**
 * Indent or outdent the lines that the selection touches.
 * @param {HTMLTextAreaElement} area
 * @param {boolean} back
 * @returns {boolean} Whether anything changed.
 */
function shiftLines(area, back) {
  const { value, selectionStart: start, selectionEnd: end } = area;
  const from = lineStart(area);
  const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
  const old = value.slice(from, to);
  const text = back ? old.replace(/^( {1,4}|\t)/gm, "") : old.replace(/^/gm, INDENT);
  if (text === old) return false;
  replaceRange(area, from, to, text);
  const last = Math.max(from, end + text.length - old.length);
  area.setSelectionRange(start === end ? last : from, last);
  return true;
}
