import { Codes, Notice } from "./notice.js";
import { FIRST_CALL, LAST_CALL } from "./wire.js";

/** @import { Frame } from "./wire.js" */

/**
 * @typedef {{requestId: number, replyId?: number, timeoutMillis: number, result: (reply: any) => any}} Call
 * @typedef {Call & {resolve(value: any): void, reject(why: unknown): void, timer?: ReturnType<typeof setTimeout>}} OpenCall
 */

/** A timer that is this late means that the page was suspended, so the answer may be waiting unread. */
const LATE_MILLIS = 250;

/** The requests that wait for an answer, by their calls' ids. */
export class Calls {
  /** @type {Map<number, OpenCall>} */
  #open = new Map();
  #lastId = LAST_CALL;
  #replyComesFor = 0;
  #paused = false;
  #failed;

  /** @param {(why: Notice) => void} failed */
  constructor(failed) {
    this.#failed = failed;
  }

  get paused() {
    return this.#paused;
  }

  /** Timeouts stop with the game, and start again with it. */
  set paused(paused) {
    this.#paused = paused;
    this.#open.forEach((call, id) => this.#arm(id, call));
  }

  nextId() {
    return (this.#lastId = this.#lastId === LAST_CALL ? FIRST_CALL : this.#lastId - 1);
  }

  /**
   * @param {number} id
   * @param {Call} call
   * @returns {Promise<any>}
   */
  open(id, call) {
    return new Promise((resolve, reject) => {
      const open = { ...call, resolve, reject };
      this.#open.set(id, open);
      this.#arm(id, open);
    });
  }

  /**
   * @param {number} id
   * @param {boolean} hasReply
   */
  answer(id, hasReply) {
    this.#replyComesFor = hasReply ? id : 0;
    if (this.#open.get(id)?.replyId === undefined) this.#succeed(id, undefined);
    else if (!hasReply) this.#failWithout(id, "no reply");
  }

  /**
   * Whether this message of the game's is the reply that a caller waits for.
   * @param {Frame} frame
   */
  takeReply(frame) {
    const id = this.#replyComesFor;
    this.#replyComesFor = 0;
    const isExpected = this.#open.get(id)?.replyId === frame.id;
    if (isExpected) this.#succeed(id, frame.body);
    else if (this.#open.has(id)) this.#failWithout(id, `message ${frame.id}`);
    return isExpected;
  }

  /**
   * @param {number} id
   * @param {{code: number, reason: string}} why
   * @returns {boolean} False if nobody waits for this call.
   */
  fail(id, { code, reason }) {
    const call = this.#close(id);
    if (!call) return false;
    const notice = new Notice(code, reason, call.requestId);
    this.#failed(notice);
    call.reject(notice);
    return true;
  }

  /**
   * The connection or the game is gone, and with it the answers and any pause.
   * @param {Notice} why
   */
  abandon(why) {
    this.#replyComesFor = 0;
    this.#paused = false;
    for (const id of this.#open.keys()) this.fail(id, why);
  }

  /**
   * @param {number} id
   * @param {unknown} reply
   */
  #succeed(id, reply) {
    const call = this.#close(id);
    try {
      call?.resolve(call.result(reply));
    } catch (unreadable) {
      call?.reject(unreadable);
    }
  }

  /**
   * @param {number} id
   * @param {string} instead
   */
  #failWithout(id, instead) {
    const { requestId, replyId } = this.#open.get(id) ?? {};
    const advice = `Its handler has to call player.reply with message ${replyId}.`;
    this.fail(id, { code: Codes.noReply, reason: `Request ${requestId} was answered with ${instead}. ${advice}` });
  }

  /** @param {number} id */
  #close(id) {
    const call = this.#open.get(id);
    this.#open.delete(id);
    clearTimeout(call?.timer);
    return call;
  }

  /**
   * @param {number} id
   * @param {OpenCall} call
   */
  #arm(id, call, mayRestart = true) {
    clearTimeout(call.timer);
    const due = Date.now() + call.timeoutMillis;
    const expire = () =>
      mayRestart && Date.now() - due > LATE_MILLIS
        ? this.#arm(id, call, false)
        : this.fail(id, { code: Codes.noAnswer, reason: "The game did not answer in time." });
    // A longer delay, such as Infinity, would overflow and run at once.
    if (!this.#paused) call.timer = setTimeout(expire, Math.min(call.timeoutMillis, 2 ** 31 - 1));
  }
}
