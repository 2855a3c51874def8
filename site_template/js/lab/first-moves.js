/**
 * Each file is fetched once, whether early.js or a module asks first.
 * @param {URL} url
 */
export function fetchMoves({ href }) {
  window.movesAsked ??= {};
  window.movesAsked[href] ??= fetch(href)
    .then((response) => response.blob())
    .catch(() => undefined);
  return window.movesAsked[href];
}

/** The replies that the build worked out for one lab. A miss is no error: Python answers it. */
export class FirstMoves {
  /** @type {Promise<void> | undefined} */
  #opening;
  /** @type {Map<string, LabReply>} */
  #replies = new Map();
  #url;

  /** @param {URL} url */
  constructor(url) {
    this.#url = url;
  }

  /** For later, so it leaves the line to those that have been asked for already. */
  async download() {
    await Promise.all(Object.values(window.movesAsked ?? {}));
    await fetchMoves(this.#url);
  }

  /** Unpacking waits for the first use, since most labs on a page are never touched. */
  open() {
    this.#opening ??= this.#unpack().catch(() => {});
    return this.#opening;
  }

  /**
   * @param {LabPosition} position
   * @param {LabEvent} event
   * @param {boolean} [urgent] Whether a figure that changes scale under its handle is better than a wait.
   */
  get(position, event, urgent) {
    // A held move is listed only from the authored position, and only if holding makes a difference.
    const loose = event.held && (urgent || !Object.keys(position.link).length);
    const reply = this.#replies.get(key(position, event));
    return reply ?? (loose ? this.#replies.get(key(position, { ...event, held: undefined })) : undefined);
  }

  async #unpack() {
    const text = (await fetchMoves(this.#url))?.stream().pipeThrough(new DecompressionStream("gzip"));
    /** @type {{moves: [LabPosition, LabEvent, number][], replies: LabReply[]}} */
    const { moves, replies } = await new Response(text).json();
    for (const [, { held }, index] of moves)
      if (!held) this.#replies.set(key(replies[index].position, {}), replies[index]);
    for (const [position, event, index] of moves) this.#replies.set(key(position, event), replies[index]);
  }
}

/**
 * A control's old value is left out, since the event replaces it; but a held figure keeps that value's scale.
 * @param {LabPosition} position
 * @param {LabEvent} event
 */
function key(
  { link, work, drafts, typed = {}, unit },
  { control, text, slid, held, action, link: home = {} },
) {
  const others = [link, work, drafts, typed, home].map((texts) =>
    Object.entries(texts)
      .filter(([name]) => held || name !== control)
      .sort(),
  );
  return JSON.stringify([others, unit, control, text, slid, held, action]);
}
