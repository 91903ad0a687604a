// A desktop starts a match of the co-op example, a phone joins it late, and what the phone finds is saved.
import assert from "node:assert/strict";
import { withChromium } from "./chromium.js";

const [url, screenshots] = process.argv.slice(2);
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const ANN = "<b>ann</b>";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sees = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const shoot = (page, name) => screenshots && page.screenshot({ path: `${screenshots}/${name}.png` });
const standsAt = (page, name, x, y) => sees(page, `.hero[style="translate: ${x}00% ${y}00%;"]`, name);

async function logIn(page, name) {
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await shoot(page, "login");
  await press(page, "Play");
}

// Things are numbered as the map is read.
const KEY_CHEST = 7;
const NEAR_CHEST = 6;
const FIRST_DOOR = 2;

await withChromium(async (newPage) => {
  const desktop = await newPage({ viewport: { width: 1100, height: 680 } });
  const phone = await newPage(PHONE);
  await logIn(desktop, ANN);
  await logIn(phone, "bob");

  // A private party is not listed, and takes its code.
  await press(desktop, "New private party");
  await sees(desktop, "#party li", ANN);
  await phone.getByLabel("Code").fill("nope");
  await press(phone, "Use code");
  await sees(phone, "#toast", "No room has that id or code.");
  assert.equal(await phone.locator("#rooms li").count(), 0);
  await phone.getByLabel("Code").fill(await desktop.locator("#code").textContent());
  await press(phone, "Use code");
  await press(phone, "I am ready");
  await sees(desktop, "#party li", "bobReady");
  await shoot(desktop, "lobby");
  await press(phone, "Leave");
  await press(desktop, "Leave");

  await press(desktop, "Quick play");
  await sees(phone, "#rooms li", `${ANN}'s party1/4`);
  await shoot(phone, "browse");
  await press(desktop, "I am ready");
  await phone.locator("#rooms li").waitFor({ state: "detached" });

  await standsAt(desktop, ANN, 5, 8);
  await desktop.keyboard.press("ArrowRight");
  await desktop.locator(".hero:not([style*='500% 800%'])").waitFor();
  const door = desktop.locator(".door").nth(FIRST_DOOR);
  await door.click();
  await sees(desktop, "#toast", "It is locked.");
  await desktop.locator(".chest").nth(KEY_CHEST).click();
  await sees(desktop, "#toast", "You found a key.");

  // The latecomer is given all that has happened.
  await phone.getByLabel("Under way").tap();
  await press(phone, "Join");
  await sees(phone, "#keys", "1");
  await sees(phone, "#chests", "1/8");
  await sees(desktop, ".hero", "bob");
  await door.click();
  await phone.locator(".chest").nth(NEAR_CHEST).tap();
  await phone.locator(".door.open").waitFor();
  await standsAt(phone, ANN, 6, 5);
  const found = await phone.locator("#bag li").textContent();
  await sees(desktop, "#chests", "2/8");
  assert.equal(await desktop.locator("#bag li").count(), 0);
  await shoot(desktop, "desktop");
  await shoot(phone, "phone");

  await phone.goto("about:blank");
  await desktop.locator(".hero", { hasText: "bob" }).waitFor({ state: "detached" });
  await logIn(phone, "bob");
  await press(phone, "Quick play");
  await press(phone, "I am ready");
  assert.equal(await phone.locator("#bag li").textContent(), found);
  for (const page of [desktop, phone]) await page.goto("about:blank");
});
