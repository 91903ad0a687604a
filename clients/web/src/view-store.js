import { guarded } from "./guarded.js";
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
  /** @type {Map<number, Reader[]>} */
  #parts = new Map();
  #framing;

  /** @param {Framing} framing */
  constructor(framing) {
    this.#framing = framing;
  }

  /** @param {MessageType<any>} type */
  of(type) {
    /** @type {any} */
    let last;
    const decode = () =>
      (last = this.#copies.get(type.id) && this.#framing.decode(type, this.#copies.get(type.id), last));
    const view =
      this.#typed.get(type.id) ??
      new View((show) => {
        const showCopy = () => guarded(() => show(decode()));
        this.#show.set(type.id, showCopy);
        showCopy();
      });
    this.#typed.set(type.id, view);
    return view;
  }

  /** @param {Reader} update */
  update(update) {
    const [id] = update.all("view", 1);
    const [count] = update.all("count", 6);
    const patch = update.children("patch", 3);
    if (count) this.#addPart(id, update, count);
    else if (patch.length === 0) this.#set(id, update.children("whole", 2)[0]?.body);
    else if (this.#current.has(id)) this.#set(id, this.#framing.patch(this.#copies.get(id), patch));
  }

  /** After a drop, a patch may build on one that was lost. */
  awaitWholeViews() {
    this.#current.clear();
    this.#parts.clear();
  }

  clear() {
    this.#parts.clear();
    for (const id of this.#copies.keys()) this.#set(id, undefined);
  }

  /**
   * @param {number} id
   * @param {Reader} part
   * @param {number} count
   */
  #addPart(id, part, count) {
    const [index = 0] = part.all("index", 5);
    const parts = index === 0 ? [] : this.#parts.get(id);
    this.#parts.delete(id);
    // The first parts were lost in a drop, and the view comes again.
    if (!parts || parts.length !== index) return;
    if (parts.push(part) < count) this.#parts.set(id, parts);
    else this.update(this.#framing.join(parts));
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
