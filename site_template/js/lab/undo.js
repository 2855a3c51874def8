import { find } from "../shared/dom.js";
import { alike } from "../shared/objects.js";

/**
 * The part of a position that is the reader's settings, and not a learner's work.
 * @typedef {Omit<LabPosition, "work">} Settings
 */

const MOST_STEPS = 20;

/** A lab's way back. It starts at a press that changes the settings, and then has a step for each change. */
export class Undo {
  /** @type {Settings[]} */
  steps = [];
  /** The first word of the action that the next Undo takes back. */
  #action = "";
  /** @type {Settings | undefined} */
  #last;
  #lab;

  /** @param {HTMLElement} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /**
   * @param {Settings} before The same object for all the keys of one word, or the stops of one drag.
   * @param {Settings} after
   * @param {string} action
   */
  note(before, after, action) {
    if (
      before === this.#last ||
      !(action || this.steps.length) ||
      alike(withoutReveal(before), withoutReveal(after))
    )
      return;
    this.steps = [...this.steps, before].slice(-MOST_STEPS);
    this.#last = before;
    this.#action = action.split(" ")[0];
  }

  take() {
    this.#last = undefined;
    this.#action = "";
    return this.steps.pop();
  }

  /** One button shows: that beside the removed row, or else that among the lab's tools. */
  show() {
    const buttons = /** @type {HTMLElement[]} */ ([...this.#lab.querySelectorAll("[data-action=restore]")]);
    const chosen = buttons.find(({ dataset }) => dataset.undoes === this.#action) ?? buttons.at(-1);
    for (const button of buttons) {
      const hidden = button !== chosen || !this.steps.length;
      // The keyboard carries on from the button next to it.
      if (hidden && button === document.activeElement)
        find("button:not([data-action=restore])", button.parentElement ?? this.#lab).focus();
      button.hidden = hidden;
    }
  }
}

/**
 * Hiding or showing the answer loses nothing.
 * @param {Settings} settings
 */
const withoutReveal = ({ link, drafts }) => [{ ...link, reveal: undefined }, drafts];
