import { ask } from "../runtime/ask.js";
import { composing } from "../shared/composing.js";
import { absorbSecondTap, announce, find, setText, targetOf } from "../shared/dom.js";
import { sentences } from "../shared/messages.js";
import { only } from "../shared/objects.js";
import { slid } from "./controls.js";
import { FirstMoves } from "./first-moves.js";
import { Handles } from "./handles.js";
import { Lighting } from "./lighting.js";
import { paint, showReply } from "./paint.js";
import { liveValues } from "./prose.js";
import { focusMarked, showStatus } from "./status.js";
import { Undo } from "./undo.js";

/**
 * Something for the lab to answer: an event, or a jump to other values.
 * @typedef {{event: LabEvent, source?: HTMLElement, jump?: Partial<LabPosition>, before?: Settings, drag?: object} & Manner} Move
 * `before` is what Undo should bring back, for a move that abandons unanswered ones. `drag` is the same for all
 * the moves of one drag of a handle.
 * @typedef {{quiet?: boolean, problem?: string, undoing?: boolean}} Manner `quiet` neither glides nor announces.
 * @typedef {import("./undo.js").Settings} Settings
 *
 * A drag, or a run of keys in one box. Each step is taken from where it began, so that a stop or a prefix
 * that was passed on the way leaves no trace.
 * @typedef {{source?: object, position: LabPosition, settings: Settings}} Gesture
 */

/** An answer that comes within this time replaces the last without a flash of grey. */
const BRIEF_MS = 150;

/**
 * One lab on the page. It carries strings between the controls and Python, one request at a time.
 * It fires "reply" when `position` has changed, and "status" when `status` may have.
 */
export class Lab extends EventTarget {
  /** @type {LabPosition} */
  position = { link: {}, work: {}, drafts: {} };
  /** The link that opened the page, to which Reset goes back. @type {Texts} */
  home = {};
  /** @type {Move[]} */
  #queue = [];
  /** @type {Move | undefined} */
  #inFlight;
  /** @type {Gesture | undefined} */
  #gesture;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #brief;
  #broken = false;
  #python;
  #handles;
  #lighting;
  #settings;

  /**
   * @param {LabData} data
   * @param {import("../python.js").Python} python
   * @param {URL} root
   */
  constructor({ spec, authored, shortcuts, cache }, python, root) {
    super();
    this.id = spec.id;
    this.spec = spec;
    this.authored = authored;
    this.#settings = [...Object.keys(authored), ...shortcuts];
    this.firstMoves = new FirstMoves(new URL(cache, root));
    this.element = find(`#${CSS.escape(spec.id)}`);
    this.body = find(".lab-body", this.element);
    this.undo = new Undo(this.element);
    this.#python = python;
    this.#handles = new Handles(this);
    this.#lighting = new Lighting(this);

    python.addEventListener("change", () => this.#work());
    for (const typing of ["input", "compositionend"]) {
      this.body.addEventListener(typing, ({ target }) => {
        if (target !== composing) this.use(/** @type {HTMLElement} */ (target));
      });
    }
    this.element.addEventListener("click", (event) => {
      const button = targetOf(event, "[data-action]");
      if (!button) return;
      this.#absorbSecondTap(event, button);
      this.use(button);
    });
    this.body.addEventListener("paste", (event) => this.#paste(event));
    this.body.addEventListener("submit", (event) => event.preventDefault());
    this.body.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      /** @type {HTMLElement | null} */ (this.body.querySelector("[data-enter]"))?.click();
    });
    for (const nearing of ["pointerenter", "focusin"]) {
      this.element.addEventListener(nearing, () => this.firstMoves.open(), { once: true });
    }
  }

  /** @returns {"ready" | "pending" | "failed"} */
  get status() {
    if (this.#broken || (this.#queue.length && this.#python.status === "failed")) return "failed";
    return this.waiting || Object.keys(this.position.drafts).length ? "pending" : "ready";
  }

  /**
   * Whether a control belongs to the link, and not to the learner's own work.
   * @param {string} control
   */
  isSetting(control) {
    return this.#settings.includes(control.split(".")[0]);
  }

  /**
   * The reader's settings, with the text that still waits for an answer as drafts.
   * @returns {Settings}
   */
  get settings() {
    let { position } = this;
    for (const { event, jump, source } of this.#inFlight ? [this.#inFlight, ...this.#queue] : this.#queue) {
      // After an action, a control's name may mean another row.
      if (event.action) break;
      // A prefix may have been answered from the first moves.
      if (source && source === this.#gesture?.source && !event.slid && position === this.position)
        position = this.#gesture.position;
      if (jump) position = this.#jumped(position, jump);
      else if (event.control && !event.slid)
        position = { ...position, drafts: { ...position.drafts, [event.control]: String(event.text) } };
    }
    return this.#settingsOf(position);
  }

  get waiting() {
    return Boolean(this.#inFlight || this.#queue.length);
  }

  /**
   * Act on a control that was changed, or a button that was pressed.
   * @param {HTMLElement} source
   */
  use(source) {
    const { action, stops } = source.dataset;
    const control = /** @type {HTMLInputElement} */ (source);
    if (action === "restore") {
      this.#restore();
    } else if (action === "find") {
      this.#findMarked(source);
    } else if (action === "reset") {
      const { reveal, ...link } = this.home;
      this.send({ action, link }, source);
    } else if (action) {
      this.send({ action }, source);
    } else if (stops) {
      this.send(slid(control, this.body), source);
    } else if (control.name) {
      this.send({ control: control.name, text: control.value }, source);
    }
  }

  /**
   * @param {LabEvent} event
   * @param {HTMLElement} [source]
   * @param {object} [drag]
   */
  send(event, source, drag) {
    const before = event.action === "reset" ? this.#abandonSettings() : undefined;
    // The last answer may be waiting to be spoken.
    if (event.action === "hide") announce("");
    // While a removal waits, the reader still sees the old rows, and means those.
    const removal = this.#queue.findIndex((move) => isRemoval(move.event));
    if (removal >= 0 && isRemoval(event)) return;
    const later = removal >= 0 && event.control ? this.#queue.splice(removal) : [];
    if (event.control && this.#queue.at(-1)?.event.control === event.control) this.#queue.pop();
    this.#add({ event, source, before, drag }, ...later);
  }

  /**
   * Go to the authored values plus `jump.link`. The learner's work stays, unless `jump.work` replaces it.
   * @param {Partial<LabPosition>} jump
   * @param {Manner} [manner]
   */
  go(jump, manner) {
    const before = jump.link && this.#abandonSettings();
    // Kept text shows at once, so that typing before Python is here carries it on.
    for (const [name, text] of Object.entries({ ...jump.typed, ...jump.drafts })) {
      const box = this.body.querySelector(`[type=text][name="${CSS.escape(name)}"]`);
      if (box instanceof HTMLInputElement) box.value = text;
    }
    this.#add({ event: {}, jump, before, ...manner });
  }

  /** @type {(position: LabPosition, jump: Partial<LabPosition>) => LabPosition} */
  #jumped(position, jump) {
    const kept = only(position.drafts, (name) => !(this.isSetting(name) ? jump.link : jump.work));
    return {
      ...(jump.link ? { link: {}, work: position.work } : position),
      ...jump,
      drafts: { ...kept, ...jump.drafts },
    };
  }

  /** @param {LabPosition} position */
  #settingsOf({ work, drafts, ...settings }) {
    return { ...settings, drafts: only(drafts, (name) => this.isSetting(name)) };
  }

  /**
   * Several cells, pasted where a lab takes them. A box would flatten them to one line.
   * @param {ClipboardEvent} event
   */
  #paste(event) {
    const box = targetOf(event, "[data-paste] [type=text]");
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!(box instanceof HTMLInputElement) || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    this.send({ action: `paste ${box.name} ${text}` });
  }

  #restore() {
    const step = this.undo.take();
    // An answer that is hidden stays so, and one that is shown too.
    const link = {
      ...only(step?.link ?? {}, (name) => name !== "reveal"),
      ...only(this.position.link, (name) => name === "reveal"),
    };
    if (step) this.go({ ...step, link }, { undoing: true });
  }

  /**
   * Lead the reader to refused text. If its box is in another view, Python goes there first.
   * @param {HTMLElement} source
   */
  #findMarked(source) {
    if (!focusMarked(this.body))
      this.send({ action: `find ${Object.keys(this.position.drafts)[0]}` }, source);
  }

  /**
   * A second tap counts only on a button that is as and where it was, and that adds or removes no row.
   * @param {MouseEvent} press
   * @param {HTMLElement} button
   */
  #absorbSecondTap(press, button) {
    const cover = absorbSecondTap(press);
    const before = button.outerHTML;
    const still = () => document.elementsFromPoint(press.clientX, press.clientY).includes(button);
    const repeats = () => button.outerHTML === before && !("hold" in button.dataset) && still();
    this.addEventListener("reply", () => repeats() && cover?.remove(), { once: true });
  }

  /** Unanswered settings that are about to be overridden must not hold up what follows them. */
  #abandonSettings() {
    const { settings } = this;
    this.#queue = this.#queue.filter(({ event, jump, source }) =>
      event.control ? !this.isSetting(event.control) && !isSlider(source) : !jump || jump.work,
    );
    return settings;
  }

  /** @param {Move[]} moves */
  #add(...moves) {
    this.#queue.push(...moves);
    this.firstMoves.open().then(() => this.#work());
    this.#work();
  }

  async #work() {
    while (this.#queue.length && !this.#inFlight) {
      const move = this.#queue[0];
      const { jump } = move;
      const source = move.drag ?? move.source;
      const gesture =
        source && source === this.#gesture?.source
          ? this.#gesture
          : { source, position: this.position, settings: this.#settingsOf(this.position) };
      const position = jump ? this.#jumped(this.position, jump) : gesture.position;
      let reply = this.firstMoves.get(position, move.event, this.#python.status !== "ready");
      if (!reply && this.#python.status !== "ready") break;
      this.#queue.shift();
      reply ??= await this.#ask(move, position);
      if (!reply) break;
      this.#gesture = isSlider(move.source) || isTyped(move.source) ? gesture : undefined;
      this.#noteUndo(move.before ?? gesture.settings, this.#settingsOf(reply.position), move);
      this.#show(reply, move);
    }
    this.#showStatus();
  }

  /**
   * @param {Move} move
   * @param {LabPosition} position
   * @returns {Promise<LabReply | undefined>}
   */
  async #ask(move, position) {
    this.#inFlight = move;
    // First, so that Python works while the page shows that it is waiting.
    const reply = ask(this.#python, { lab: this.spec, position, event: move.event });
    // Numbers that are already marked as out of date stay so.
    const showing = this.element.dataset.status === "ready" || "brief" in this.element.dataset;
    this.element.toggleAttribute("data-brief", showing);
    this.#brief = setTimeout(() => this.#showStatus(false), BRIEF_MS);
    this.#showStatus();
    try {
      return await reply;
    } catch (error) {
      if (this.#python.status === "failed") {
        this.#queue.unshift(move);
      } else {
        this.#broken = true;
        console.error(error);
      }
    } finally {
      clearTimeout(this.#brief);
      this.#inFlight = undefined;
    }
  }

  /** @type {(before: Settings, after: Settings, move: Move) => void} */
  #noteUndo(before, after, { event, jump, quiet, undoing, drag }) {
    if (quiet || undoing) return;
    // A drag can overtake what was typed in other boxes.
    const overtook = event.slid && Object.keys(before.drafts).some((name) => !(name in after.drafts));
    this.undo.note(before, after, event.action ?? (jump || overtook || drag ? "replace" : ""));
  }

  /**
   * @param {LabReply} reply
   * @param {Move} move
   */
  #show(reply, { event, source, jump, quiet, problem }) {
    this.position = reply.position;
    this.#broken = false;
    const unanswered = this.#queue.map((move) => move.event.control);
    /** @param {HTMLInputElement | HTMLTextAreaElement} control */
    const isHeld = (control) =>
      unanswered.includes(control.dataset.for ?? control.name) ||
      (control === source && isTyped(control)) ||
      control === composing;
    this.element.classList.toggle("gliding", !quiet && !isSlider(source));
    // A button with data-hold, such as one that adds a row above itself, stays under the finger too.
    const used = event.control || source?.hasAttribute("data-hold") ? (source ?? null) : null;
    // A knob moves, and it is its figure that must not.
    paint(this.body, reply.html, isHeld, used?.closest(".handles") ?? used, () => {
      for (const [value, name] of liveValues(this.id)) setText(value, reply.live[name]);
      this.#handles.refresh();
      this.#lighting.refresh(reply);
    });
    this.undo.show();
    const action = event.action?.split(" ")[0];
    if (action === "find") focusMarked(this.body);
    else if (action) showReply(this.body, action);
    if (jump?.link || event.action === "reset") {
      find(".lab-problems", this.element).textContent =
        problem ?? reply.problems.slice(0, 5).reduce(sentences, "");
    }
    announce(quiet ? "" : reply.summary);
    this.dispatchEvent(new Event("reply"));
  }

  #showStatus(brief = Boolean(this.#inFlight) && "brief" in this.element.dataset) {
    showStatus(this, this.#python, brief);
    this.dispatchEvent(new Event("status"));
  }
}

/** @param {HTMLElement | undefined} element */
const isSlider = (element) => Boolean(element?.dataset.stops ?? element?.dataset.handle);

/** @param {HTMLElement | undefined} element */
const isTyped = (element) => Boolean(element?.matches("[type=text], textarea"));

/** @param {{action?: string}} event */
const isRemoval = ({ action }) => Boolean(action?.startsWith("remove"));
