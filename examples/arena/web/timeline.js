import { TICK_MILLIS } from "./messages.js";

/** @import { Point, Snapshot } from "./messages.js" */

// Two ticks, so that one late snapshot does not stop the motion.
const DELAY_MILLIS = 2 * TICK_MILLIS;
const RESYNC_MILLIS = 300;
const MAX_SNAPSHOTS = 32;

/** Turns 25 snapshots a second into smooth motion, by showing the match slightly late and between two of them. */
export class Timeline {
  /** @type {Snapshot[]} */
  #snapshots = [];
  /** The match's clock minus the page's, averaged. */
  #offset = 0;

  clear() {
    this.#snapshots = [];
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  add(snapshot, now) {
    const error = snapshot.runTime - now - this.#offset;
    this.#offset += this.#snapshots.length === 0 || Math.abs(error) > RESYNC_MILLIS ? error : error / 20;
    // A hidden tab draws nothing, so nothing else would take them out.
    this.#snapshots = [...this.#snapshots.slice(-MAX_SNAPSHOTS), snapshot];
  }

  /**
   * @param {number} now
   * @param {(before: Snapshot, after: Snapshot) => void} passed Called once for each tick that is left behind.
   * @returns {Snapshot | undefined}
   */
  sample(now, passed) {
    const runTime = now + this.#offset - DELAY_MILLIS;
    while (this.#snapshots.length > 1 && this.#snapshots[1].runTime <= runTime) {
      passed(this.#snapshots[0], this.#snapshots[1]);
      this.#snapshots.shift();
    }
    const [from, to] = this.#snapshots;
    if (!to) return from;
    const part = Math.max((runTime - from.runTime) / (to.runTime - from.runTime), 0);
    return {
      runTime,
      infos: from.infos.map((unit) => {
        const next = to.infos.find(({ uid }) => uid === unit.uid) ?? unit;
        const turn = ((next.rotation - unit.rotation + 540) % 360) - 180;
        return { ...between(unit, next, part), rotation: unit.rotation + turn * part };
      }),
      balls: from.balls.map((ball) =>
        between(ball, to.balls.find(({ ballId }) => ballId === ball.ballId) ?? ball, part),
      ),
    };
  }
}

/**
 * @template {Point} T
 * @param {T} from
 * @param {Point} to
 * @param {number} part
 * @returns {T}
 */
function between(from, to, part) {
  return { ...from, posX: from.posX + (to.posX - from.posX) * part, posY: from.posY + (to.posY - from.posY) * part };
}
