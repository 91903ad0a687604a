import { Sparks } from "./sparks.js";

/** @import { Point, Snapshot, UnitInfo } from "./messages.js" */

// In the game's units: the inside of the walls, and what the canvas shows.
const HALF_FIELD = 15.5;
const VIEW = 32.6;
const COLOURS = ["#4cc9ff", "#7ee787", "#ff7eb6", "#ffd866", "#b69cff", "#5eead4"];
const TRAIL = { count: 2, speed: 1.5, size: 0.6, millis: 450, colour: "#ff5a1f" };
const EXPLOSION = { count: 36, speed: 12, size: 0.5, millis: 600, colour: "#ff9a3d" };

/** Draws the match. The game's +Y is up, so every y is negated on its way to the canvas. */
export class View {
  #canvas;
  #pen;
  #sparks = new Sparks();
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Gives each newcomer a colour that nobody in the room has.
   * @param {UnitInfo[]} units
   */
  dress(units) {
    this.#colours = new Map([...this.#colours].filter(([name]) => units.some(({ uid }) => uid === name)));
    for (const { uid } of units.filter((unit) => !this.#colours.has(unit.uid))) {
      this.#colours.set(uid, COLOURS.find((colour) => ![...this.#colours.values()].includes(colour)) ?? COLOURS[0]);
    }
  }

  /** @param {string} name */
  colourOf(name) {
    return this.#colours.get(name) ?? "#94a1c4";
  }

  /**
   * Where on the field a pointer is.
   * @param {PointerEvent} pointer
   * @returns {Point}
   */
  locate({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const scale = Math.min(width, height) / VIEW;
    return { posX: (clientX - left - width / 2) / scale, posY: (top + height / 2 - clientY) / scale };
  }

  /**
   * Throws the sparks for one tick.
   * @param {Snapshot} before
   * @param {Snapshot} after
   */
  react(before, after) {
    for (const ball of after.balls) this.#sparks.burst(ball, ball.explode ? EXPLOSION : TRAIL);
    for (const unit of after.infos) {
      if (before.infos.some(({ uid, life }) => uid === unit.uid && life > unit.life)) {
        this.#sparks.burst(unit, { ...EXPLOSION, size: 0.3, millis: 900, colour: this.colourOf(unit.uid) });
      }
    }
  }

  /**
   * @param {Snapshot | undefined} match
   * @param {string} myName
   * @param {number} myRotation Shown without waiting for the server, so that aiming feels direct.
   */
  draw(match, myName, myRotation) {
    const pen = this.#pen;
    const scale = this.#fit();
    pen.save();
    this.#drawField();
    const units = match?.infos.filter((unit) => unit.life > 0) ?? [];
    for (const unit of units)
      this.#drawUnit(unit, unit.uid === myName ? myRotation : unit.rotation, unit.uid === myName);
    pen.globalCompositeOperation = "lighter";
    this.#sparks.draw(pen);
    for (const ball of match?.balls.filter(({ explode }) => !explode) ?? []) {
      this.#glow(ball, 2.2, ["#ff6a1f99", "#ff6a1f00"]);
      this.#glow(ball, 1, ["#fffbe8", "#ffd277", "#ff8a2a", "#ff5a1f55"]);
    }
    pen.restore();
    for (const unit of units) this.#drawName(unit, scale);
  }

  /** Clears the canvas, centres the field on it, and returns the device pixels to a game unit. */
  #fit() {
    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const scale = Math.min(width, height) / VIEW;
    this.#pen.resetTransform();
    this.#pen.clearRect(0, 0, width, height);
    this.#pen.setTransform(scale, 0, 0, scale, width / 2, height / 2);
    return scale;
  }

  /** Also keeps what is drawn after it inside the walls. */
  #drawField() {
    const pen = this.#pen;
    const edge = HALF_FIELD + 0.1;
    pen.beginPath();
    pen.roundRect(-edge, -edge, 2 * edge, 2 * edge, 0.8);
    pen.fillStyle = "#0e1529";
    pen.fill();
    this.#stroke("#5b7cff14", 1.3);
    this.#stroke("#5b7cff2e", 0.6);
    this.#stroke("#7d97ff", 0.16);
    pen.clip();
    pen.beginPath();
    for (let line = -14; line <= 14; line += 2) {
      pen.moveTo(line, -HALF_FIELD);
      pen.lineTo(line, HALF_FIELD);
      pen.moveTo(-HALF_FIELD, line);
      pen.lineTo(HALF_FIELD, line);
    }
    this.#stroke("#7d97ff17", 0.05);
    this.#circle({ posX: 0, posY: 0 }, 6);
    this.#stroke("#7d97ff29", 0.12);
  }

  /**
   * @param {UnitInfo} unit
   * @param {number} degrees
   * @param {boolean} isMe
   */
  #drawUnit(unit, degrees, isMe) {
    const pen = this.#pen;
    const colour = this.colourOf(unit.uid);
    this.#glow(unit, isMe ? 3.2 : 2.2, [`${colour}66`, `${colour}00`]);
    this.#circle(unit, 1);
    pen.fillStyle = colour;
    pen.fill();
    if (isMe) this.#stroke("#ffffff", 0.16);
    pen.beginPath();
    pen.arc(unit.posX, -unit.posY, 1.35, -Math.PI / 2, Math.PI * ((2 * unit.life) / unit.maxLife - 0.5));
    this.#stroke(unit.life < unit.maxLife / 2 ? "#ff6b6b" : `${colour}aa`, 0.16);

    pen.save();
    pen.translate(unit.posX, -unit.posY);
    pen.rotate((degrees * Math.PI) / 180);
    pen.fillStyle = "#0a0e1a";
    pen.fill(new Path2D("M0 -.72 L.5 .42 L0 .14 L-.5 .42 Z"));
    if (isMe) {
      pen.setLineDash([0.3, 0.4]);
      pen.beginPath();
      pen.moveTo(0, -1.8);
      pen.lineTo(0, -5);
      this.#stroke("#ffffff77", 0.12);
    }
    pen.restore();
  }

  /**
   * @param {UnitInfo} unit
   * @param {number} scale
   */
  #drawName({ uid, posX, posY }, scale) {
    const pen = this.#pen;
    const size = Math.max(0.62 * scale, 11 * devicePixelRatio);
    pen.save();
    // Text is drawn in pixels, because browsers round a font that is under one pixel high.
    pen.scale(1 / scale, 1 / scale);
    pen.font = `600 ${size}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = "#e8edfb";
    const width = Math.min(pen.measureText(uid).width, 10 * scale);
    const reach = HALF_FIELD * scale - width / 2;
    const above = posY < HALF_FIELD - 3 ? 2.1 : -2.1;
    pen.fillText(uid, Math.min(Math.max(posX * scale, -reach), reach), -(posY + above) * scale, width);
    pen.restore();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   * @param {string[]} colours From the centre outwards.
   */
  #glow(at, radius, colours) {
    const gradient = this.#pen.createRadialGradient(at.posX, -at.posY, 0, at.posX, -at.posY, radius);
    colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
    this.#circle(at, radius);
    this.#pen.fillStyle = gradient;
    this.#pen.fill();
  }

  /**
   * @param {Point} at
   * @param {number} radius
   */
  #circle({ posX, posY }, radius) {
    this.#pen.beginPath();
    this.#pen.arc(posX, -posY, radius, 0, 2 * Math.PI);
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  #stroke(colour, width) {
    this.#pen.strokeStyle = colour;
    this.#pen.lineWidth = width;
    this.#pen.stroke();
  }
}
