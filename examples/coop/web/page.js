// What every screen needs of the page.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (element(id));

/**
 * Strings become text, never markup, so a player's name is safe here.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * A player's figure, in a colour that follows from their name.
 * @param {string} name
 */
export function figure(name) {
  const made = make("i", "figure");
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 0);
  made.style.setProperty("--colour", `hsl(${hue} 75% 62%)`);
  return made;
}

/** @param {string} id */
export function showScreen(id) {
  for (const screen of document.querySelectorAll(".screen")) screen.toggleAttribute("hidden", screen.id !== id);
}

let toastTimer = 0;

/**
 * @param {string} text
 * @param {boolean} stays Until the next one.
 */
export function toast(text, stays = false) {
  clearTimeout(toastTimer);
  element("toast").textContent = text;
  if (!stays) toastTimer = window.setTimeout(() => toast("", true), 4000);
}

/** @param {Error} why */
export const complain = (why) => toast(why.message);
