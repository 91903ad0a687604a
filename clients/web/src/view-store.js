import { View } from "./view.js";

/** @import { MessageType } from "../lanyard.js" */
/** @import { Framing, Reader } from "./wire.js" */

/** Every view in its encoded form, whether or not the game has asked for it yet. */
export class ViewStore {
  /** @type {Map<number, any>} */
  #copies = new Map();
  /** @type {Set<number>} */
  #current = new Set();
  /** @type {Map<number, View<any>>} */
  #typed = new Map();
  /** @type {Map<number, () => void>} */
  #show = new Map();
  #framing;

  /** @param {Framing} framing */
  constructor(framing) {
    this.#framing = framing;
  }

  /** @param {MessageType<any>} type */
  of(type) {
    const decode = () => this.#copies.get(type.id) && this.#framing.decode(type, this.#copies.get(type.id));
    const view =
      this.#typed.get(type.id) ??
      new View((show) => {
        show(decode());
        this.#show.set(type.id, () => show(decode()));
      });
    this.#typed.set(type.id, view);
    return view;
  }

  /** @param {Reader} update */
  update(update) {
    const [id] = update.all("view", 1);
    const patch = update.children("patch", 3);
    if (patch.length === 0) this.#set(id, update.children("whole", 2)[0]?.body);
    else if (this.#current.has(id)) this.#set(id, this.#framing.patch(this.#copies.get(id), patch));
  }

  /** After a drop, a patch may build on one that was lost. */
  awaitWholeViews() {
    this.#current.clear();
  }

  clear() {
    for (const id of this.#copies.keys()) this.#set(id, undefined);
  }

  /**
   * @param {number} id
   * @param {any} copy
   */
  #set(id, copy) {
    this.#copies.set(id, copy);
    if (copy) this.#current.add(id);
    else this.#current.delete(id);
    this.#show.get(id)?.();
  }
}
