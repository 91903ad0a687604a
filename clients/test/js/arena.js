// A desktop and a phone play the arena against each other.
import assert from "node:assert/strict";
import { withChromium } from "./chromium.js";

const url = process.argv[2];
const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const ANN = "<b>ann</b>";

// Lets the test see what the page is told, and break its connection.
function eavesdrop() {
  window.throwers = new Set();
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      window.socket = this;
      this.addEventListener("message", ({ data }) => {
        const message = JSON.parse(data);
        if (message.infos) window.units = Object.fromEntries(message.infos.map((unit) => [unit.uid, unit]));
        message.infos?.forEach(({ uid, skillId }) => skillId && window.throwers.add(uid));
        if (message.pid === 2) window.welcomed = true;
        if (message.pid === 1) window.resumed = message.resumed;
      });
    }
  };
}

async function enter(page, name) {
  await page.addInitScript(eavesdrop);
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: "Play", exact: true }).click();
}

const unit = (page, name) => page.evaluate((uid) => window.units[uid], name);

await withChromium(async (newPage) => {
  const desktop = await newPage({ viewport: { width: 900, height: 560 } });
  const phone = await newPage(PHONE);
  await enter(desktop, ANN);
  await desktop.locator("#roster .me").waitFor();
  await enter(phone, ANN);
  await phone.getByText("already logged in").waitFor();
  await enter(phone, "bob");
  for (const page of [desktop, phone]) {
    await page.locator("#roster li").nth(1).waitFor();
    assert.deepEqual(await page.locator("#roster li").allTextContents(), [ANN, "bob"]);
  }

  // Each sees the other move: by a key, and by a thumb.
  await desktop.keyboard.down("KeyD");
  await phone.waitForFunction((uid) => window.units[uid].speedX > 1, ANN);
  await desktop.keyboard.up("KeyD");
  const screen = await phone.context().newCDPSession(phone);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 90, y: 680 });
  await touch("touchMove", { x: 90, y: 600 });
  await desktop.waitForFunction(() => window.units.bob.speedY > 1);
  await touch("touchEnd");

  await phone.evaluate(() => {
    window.resumed = false;
    window.socket.close();
  });
  await phone.waitForFunction(() => window.resumed);
  await phone.locator("#banner").waitFor({ state: "hidden" });

  await desktop.keyboard.press("Space");
  await phone.touchscreen.tap(290, 680);
  await desktop.waitForFunction(() => window.throwers.size === 2);

  // Both aim at the other and throw, until one is knocked out.
  const field = await desktop.locator("#field").boundingBox();
  const scale = Math.min(field.width, field.height) / 32.6;
  const isOut = (page) => page.locator("#defeat").isVisible();
  while (!(await isOut(desktop)) && !(await isOut(phone))) {
    const [ann, bob] = [await unit(desktop, ANN), await unit(phone, "bob")];
    await desktop.mouse.click(
      field.x + field.width / 2 + bob.posX * scale,
      field.y + field.height / 2 - bob.posY * scale,
    );
    const reach = 60 / Math.hypot(ann.posX - bob.posX, ann.posY - bob.posY);
    await touch("touchStart", { x: 290, y: 680 });
    await touch("touchMove", { x: 290 + (ann.posX - bob.posX) * reach, y: 680 - (ann.posY - bob.posY) * reach });
    await touch("touchEnd");
  }
  const loser = (await isOut(desktop)) ? desktop : phone;
  await loser.evaluate(() => (window.welcomed = false));
  await loser.getByRole("button", { name: "Play again" }).click();
  await loser.waitForFunction(() => window.welcomed);

  // Leaving the page is leaving the game, and not a drop.
  const winner = loser === desktop ? phone : desktop;
  await winner.goto("about:blank");
  await loser.waitForFunction(() => Object.keys(window.units).length === 1);
  await loser.goto("about:blank");
});
