/** The replies that the build worked out for one lab. A miss is no error: Python answers it. */
export class FirstMoves {
  /** @type {Promise<Blob | undefined> | undefined} */
  #download;
  /** @type {Promise<void> | undefined} */
  #opening;
  /** @type {Map<string, LabReply>} */
  #replies = new Map();
  #url;

  /** @param {URL} url */
  constructor(url) {
    this.#url = url;
  }

  download() {
    this.#download ??= fetch(this.#url)
      .then((response) => response.blob())
      .catch(() => undefined);
    return this.#download;
  }

  /** Unpacking waits for the first use, since most labs on a page are never touched. */
  open() {
    this.#opening ??= this.#unpack().catch(() => {});
    return this.#opening;
  }

  /**
   * @param {LabPosition} position
   * @param {LabEvent} event
   */
  get(position, event) {
    return this.#replies.get(key(position, event));
  }

  async #unpack() {
    const text = (await this.download())?.stream().pipeThrough(new DecompressionStream("gzip"));
    /** @type {{moves: [LabPosition, LabEvent, number][], replies: LabReply[]}} */
    const { moves, replies } = await new Response(text).json();
    for (const reply of replies) this.#replies.set(key(reply.position, {}), reply);
    for (const [position, event, index] of moves) this.#replies.set(key(position, event), replies[index]);
  }
}

/**
 * A control's old value is left out, since the event replaces it.
 * @param {LabPosition} position
 * @param {LabEvent} event
 */
function key({ link, work, drafts, typed = {}, unit }, { control, text, slid, action, link: home = {} }) {
  const others = [link, work, drafts, typed, home].map((texts) =>
    Object.entries(texts)
      .filter(([name]) => name !== control)
      .sort(),
  );
  return JSON.stringify([others, unit, control, text, slid, action]);
}
