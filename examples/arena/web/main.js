import { Controls } from "./controls.js";
import { Codes, LanyardClient, Notice } from "./lanyard.js";
import { Input, Join, Snapshot, TICK_MILLIS, Welcome } from "./messages.js";
import { element, input, isPlaying, showBanner, showPaused, showPing, showRoster, showScreen } from "./page.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

const client = new LanyardClient();
const timeline = new Timeline();
const view = new View(/** @type {HTMLCanvasElement} */ (element("field")));
const controls = new Controls(element("move"), element("aim"), isPlaying);

let me = { posX: 0, posY: 0 };
let lastInput = "";

// After a resume the game refuses this if the player is still in their room, which is as it should be.
function join() {
  lastInput = "";
  client.send(Join, {});
  showScreen("playing");
}

function enter() {
  sessionStorage.setItem("name", client.name);
  showBanner("");
  if (document.body.dataset.screen !== "defeat") join();
}

/** @param {string} problem */
function showLogin(problem) {
  element("problem").textContent = problem;
  showPaused(false);
  showBanner("");
  showScreen("login");
}

async function logIn() {
  const name = input("name").value;
  const [password, joinPassword] = [input("password").value, input("join-password").value];
  input("play").disabled = true;
  try {
    await client.connect(location.origin, { name, password, joinPassword });
  } catch (error) {
    if (!(error instanceof Notice)) throw error;
    if (/password/i.test(error.reason)) element("passwords").setAttribute("open", "");
    showLogin(error.reason);
  } finally {
    input("play").disabled = false;
  }
}

/** @param {number} now */
function draw(now) {
  const match = timeline.sample(now, (before, after) => view.react(before, after));
  me = match?.infos.find(({ uid }) => uid === client.name) ?? me;
  view.draw(match, client.name, controls.rotation);
  requestAnimationFrame(draw);
}

function steer() {
  if (!isPlaying()) return;
  const now = controls.read(performance.now(), (pointer) => {
    const { posX, posY } = view.locate(pointer);
    return { posX: posX - me.posX, posY: posY - me.posY };
  });
  if (JSON.stringify(now) !== lastInput && client.send(Input, now)) lastInput = JSON.stringify(now);
}

client.on(Welcome, () => timeline.clear());
client.on(Snapshot, (snapshot) => {
  timeline.add(snapshot, performance.now());
  view.dress(snapshot.infos);
  showRoster(snapshot.infos, client.name, (name) => view.colourOf(name));
  if (snapshot.infos.some(({ uid, life }) => uid === client.name && life <= 0)) showScreen("defeat");
});
client.on("loggedIn", enter);
client.on("resumed", enter);
client.on("dropped", () => {
  showPaused(false);
  showBanner("Connection lost. Reconnecting…", true);
});
client.on("disconnected", ({ reason }) => showLogin(reason));
client.on("noticed", ({ code, reason }) => {
  showPaused(client.gamePaused);
  if (code !== Codes.gamePaused && code !== Codes.gameResumed) showBanner(reason);
  if (code === Codes.gameRewound) timeline.clear();
  if (code === Codes.gameRestarted || code === Codes.gameRewound) join();
});

element("login").addEventListener("submit", (event) => {
  event.preventDefault();
  void logIn();
});
element("again").addEventListener("click", join);
addEventListener("pagehide", ({ persisted }) => persisted || client.disconnect());
input("name").value = sessionStorage.getItem("name") ?? "";
setInterval(steer, TICK_MILLIS / 2);
setInterval(() => showPing(client.roundTripMillis), 1000);
requestAnimationFrame(draw);
