// The language switch takes the section and the labs' state along. Between pages, a link calls a table's rows
// by the original's names, so only a translation needs to know its own.

/** For each lab, the translation's names by the original's. @type {Record<string, Texts>} */
const names = JSON.parse(document.getElementById("page-names")?.textContent ?? "{}");

/** reading/names.py has the same list. */
const POINTERS = ["ask", "result", "last-positive"];

/** @param {boolean} leaving */
function query(leaving) {
  const given = new URLSearchParams(location.search);
  const pairs = [...given].map(([key, text]) => {
    const [lab, field] = key.split(".");
    const known = new Map(Object.entries(names[lab] ?? {}).map(([a, b]) => (leaving ? [b, a] : [a, b])));
    if (POINTERS.includes(field)) return [key, known.get(text) ?? text];
    // A table's names are its first row and each row's first cell.
    let [row, column] = [0, 0];
    const table = text.replace(/(?:\\.|[^\\:;])+|[:;]/g, (cell) => {
      if (cell === ";") [row, column] = [row + 1, 0];
      else if (cell === ":") column++;
      else if (!row || !column)
        return known.get(cell.replace(/\\(.)/g, "$1"))?.replace(/[\\:;]/g, "\\$&") ?? cell;
      return cell;
    });
    return [key, row && column ? table : text];
  });
  const changed = String(new URLSearchParams(pairs));
  return changed === String(given) ? location.search : `?${changed}`;
}

function carry() {
  for (const link of document.querySelectorAll("a.language"))
    Object.assign(link, { search: query(true), hash: location.hash });
}

if (query(false) !== location.search) history.replaceState(history.state, "", query(false) + location.hash);
carry();
// Any of these may come before the link is copied, or opened in a new tab.
for (const type of ["pointerdown", "focusin"]) addEventListener(type, carry);
// The labs write the address when a link is pressed, so this has to be the last to hear of it.
addEventListener("click", () => addEventListener("click", carry, { once: true }), true);

export {};
