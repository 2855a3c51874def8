import MiniSearch from "minisearch";

/**
 * search.json is a list of these. Each passage has an id, a heading, text that may be quoted, and text that
 * may only be found, since it would give an answer away.
 * @typedef {[url: string, title: string, passages: [string, string, string, string][]]} SitePage
 */

const EXCERPT = 150;
const WORD = /[\p{L}\p{N}\p{M}]+(?:['’][\p{L}]+|[.,]\d+)*/gu;
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}]/u;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]/u;
const RUN = new RegExp(`${IDEOGRAPH.source}+|(?:(?!${IDEOGRAPH.source}).)+`, "gu");
const GERMAN = /^de\b/i.test(document.documentElement.lang);

/**
 * Chinese and Japanese go by overlapping pairs, since a segmenter cuts a query and a sentence differently.
 * @param {string} text
 * @param {boolean} [asked] A text's last character stands alone too, so that it can be found; a query's need not.
 */
function* words(text, asked) {
  const runs = [...text.matchAll(WORD)].flatMap(({ 0: whole, index }) =>
    Array.from(whole.matchAll(RUN), (run) => ({ word: run[0], index: index + run.index })),
  );
  for (let { word, index } of runs) {
    if (IDEOGRAPH.test(word)) {
      const signs = [...word];
      for (const [at, sign] of signs.slice(0, asked && signs[1] ? -1 : undefined).entries()) {
        yield { word: sign + (signs[at + 1] ?? ""), index };
        index += sign.length;
      }
    } else if (UNSPACED.test(word) && Intl.Segmenter) {
      for (const part of new Intl.Segmenter(undefined, { granularity: "word" }).segment(word))
        yield { word: part.segment, index: index + part.index };
    } else yield { word, index };
  }
}

/**
 * “Bayes’s” finds “Bayes”, “prevalence” finds “prévalence”, and “Groesse” finds “Größe”.
 * @param {string} word
 */
function folded(word) {
  const plain = word
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|['’]s?/g, "")
    .replaceAll("ß", "ss");
  return GERMAN ? plain.replace(/([aou])e/g, "$1") : plain;
}

/**
 * @param {URL} root
 * @param {number} limit
 * @returns {Promise<(query: string) => HTMLElement[]>}
 */
export async function load(root, limit) {
  const response = await fetch(new URL("search.json", root), { cache: "no-cache" });
  /** @type {SitePage[]} */
  const pages = await response.json();
  const passages = pages.flatMap(([url, page, parts]) =>
    parts.map(([id, heading, quoted, unquoted]) => {
      const href = new URL(id ? `${url}#${id}` : url, root).href;
      return { href, page: id ? page : "", heading: id ? heading : page, quoted, unquoted };
    }),
  );
  const index = new MiniSearch({
    fields: ["heading", "page", "quoted", "unquoted"],
    tokenize: (text) => Array.from(words(text), ({ word }) => word),
    processTerm: folded,
    searchOptions: {
      boost: { heading: 4, page: 0.3 },
      combineWith: "AND",
      tokenize: (text) => Array.from(words(text, true), ({ word }) => word),
      prefix: (word, at, all) => word.length > 3 || IDEOGRAPH.test(word) || at === all.length - 1,
    },
  });
  await index.addAllAsync(
    passages.map((passage, id) => ({ id, ...passage })),
    { chunkSize: 200 },
  );
  /** @type {(query: string, share: number) => import("minisearch").SearchResult[]} */
  const search = (query, share) =>
    index.search(query.slice(0, 200), { fuzzy: (word) => word.length > 4 && !/\d/.test(word) && share });
  return (query) => {
    // A share of a word's letters may differ: enough for another ending or, failing that, for a slip.
    let found = search(query, 0.15);
    if (!found.length) found = search(query, 0.3);
    // Words typed with no space between them make pairs that no text has.
    if (!found.length && IDEOGRAPH.test(query))
      found = index.search(query.slice(0, 200), { combineWith: "OR" });
    return found.slice(0, limit).map(({ id, terms }) => result(passages[id], new Set(terms)));
  };
}

/**
 * @param {{href: string, page: string, heading: string, quoted: string}} passage
 * @param {Set<string>} terms
 */
function result({ href, page, heading, quoted }, terms) {
  const link = element("a", [
    element("strong", marked(heading, terms)),
    " ",
    element("small", [page]),
    " ",
    element("span", marked(excerpt(quoted, terms), terms)),
  ]);
  link.setAttribute("href", href);
  return element("li", [link]);
}

/** @type {(text: string, terms: Set<string>) => string} */
function excerpt(text, terms) {
  const all = [...words(text)];
  const hits = all.map(({ word }) => terms.has(folded(word)));
  // Two of the words side by side are likelier to be the phrase that was meant.
  const phrase = hits.findIndex((isHit, at) => isHit && hits[at + 1]);
  const hit = phrase < 0 ? hits.indexOf(true) : phrase;
  const start = hit > 10 ? all[hit - 6].index : 0;
  const end = all.find(({ index }) => index > start + EXCERPT)?.index;
  return `${start ? "…" : ""}${text.slice(start, end).trim()}${end ? "…" : ""}`;
}

/** @type {(text: string, terms: Set<string>) => (Node | string)[]} */
function marked(text, terms) {
  const parts = [];
  let done = 0;
  for (const { word, index } of words(text)) {
    if (!terms.has(folded(word))) continue;
    parts.push(text.slice(done, index), element("mark", [word.slice(Math.max(0, done - index))]));
    done = index + word.length;
  }
  return [...parts, text.slice(done)];
}

/** @type {(name: string, children: (Node | string)[]) => HTMLElement} */
function element(name, children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}
