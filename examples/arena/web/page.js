// Everything around the canvas. Names and notices come from other people, so they are only ever set as text.

/** @import { UnitInfo } from "./messages.js" */

const BANNER_MILLIS = 6000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let bannerTimer;
let shownRoster = "";

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

export const isPlaying = () => document.body.dataset.screen === "playing";

/** @param {"login" | "playing" | "defeat"} screen */
export function showScreen(screen) {
  document.body.dataset.screen = screen;
  if (screen === "defeat") element("again").focus();
}

/**
 * @param {string} text
 * @param {boolean} lasting Whether it stays until the next one.
 */
export function showBanner(text, lasting = false) {
  element("banner").textContent = text;
  clearTimeout(bannerTimer);
  if (!lasting) bannerTimer = setTimeout(() => showBanner("", true), BANNER_MILLIS);
}

/** @param {boolean} paused */
export function showPaused(paused) {
  element("paused").hidden = !paused;
}

/** @param {number | undefined} millis */
export function showPing(millis) {
  element("ping").textContent = millis === undefined ? "" : `${Math.ceil(millis)} ms`;
}

/**
 * @param {UnitInfo[]} units
 * @param {string} myName
 * @param {(name: string) => string} colourOf
 */
export function showRoster(units, myName, colourOf) {
  const roster = JSON.stringify(units.map(({ uid, life }) => [uid, life]));
  if (roster === shownRoster) return;
  shownRoster = roster;
  const rows = units.map(({ uid, life, maxLife }) => {
    const row = document.createElement("li");
    row.textContent = uid;
    row.classList.toggle("me", uid === myName);
    row.style.setProperty("--colour", colourOf(uid));
    row.style.setProperty("--life", `${(100 * Math.max(life, 0)) / maxLife}%`);
    return row;
  });
  element("roster").replaceChildren(...rows);
}
