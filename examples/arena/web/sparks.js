/** @import { Point } from "./messages.js" */

const MAX_SPARKS = 1200;

/** Trails and explosions. They are only for show, so the server knows nothing of them. */
export class Sparks {
  /** @type {(Point & {speedX: number, speedY: number, born: number, millis: number, size: number, colour: string})[]} */
  #all = [];

  /**
   * @param {Point} at
   * @param {{count: number, speed: number, size: number, millis: number, colour: string}} look
   */
  burst({ posX, posY }, { count, speed, size, millis, colour }) {
    for (let made = 0; made < count && this.#all.length < MAX_SPARKS; made++) {
      const angle = Math.random() * 2 * Math.PI;
      const pace = speed * (0.3 + Math.random());
      const [speedX, speedY] = [Math.cos(angle) * pace, Math.sin(angle) * pace];
      this.#all.push({ posX, posY, speedX, speedY, born: performance.now(), millis, size, colour });
    }
  }

  /** @param {CanvasRenderingContext2D} pen */
  draw(pen) {
    const now = performance.now();
    this.#all = this.#all.filter((spark) => now - spark.born < spark.millis);
    for (const spark of this.#all) {
      const left = 1 - (now - spark.born) / spark.millis;
      const travel = ((1 - left * left) * spark.millis) / 2000;
      pen.globalAlpha = left * 0.7;
      pen.fillStyle = spark.colour;
      pen.beginPath();
      pen.arc(
        spark.posX + spark.speedX * travel,
        -spark.posY - spark.speedY * travel,
        spark.size * left,
        0,
        2 * Math.PI,
      );
      pen.fill();
    }
    pen.globalAlpha = 1;
  }
}
