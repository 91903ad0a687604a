import { showDungeon } from "./dungeon.js";
import { Arrived, messageHash } from "./generated/messages.js";
import { Codes, LanyardClient } from "./lanyard.js";
import { showLobbies } from "./lobby.js";
import { complain, element, input, showScreen, toast } from "./page.js";
import { steer } from "./steering.js";

const client = new LanyardClient({ build: "0.1", messageHash });

/** The server decides where the player is, and the page follows. */
function follow() {
  const { room, state } = client;
  element("leave").hidden = !room;
  element("code").textContent = room?.code ?? "";
  showScreen(state === "disconnected" ? "login" : !room ? "browse" : room.type === "Lobby" ? "lobby" : "match");
}

client.on("roomChanged", follow);
for (const event of /** @type {const} */ (["loggedIn", "resumed"])) {
  client.on(event, () => {
    // A phone may throw a background page away. With the token, the reloaded one gets its place back.
    sessionStorage.setItem(`token ${client.name}`, client.token);
    toast("");
    follow();
  });
}
client.on("dropped", () => toast("Connection lost. Reconnecting…", true));
client.on("disconnected", (why) => {
  complain(why);
  follow();
});
client.on("noticed", ({ code, reason }) => toast(reason, code === Codes.gamePaused));
client.on(Arrived, ({ name }) => name === client.name || toast(`${name} is here.`));

/** @param {string} name */
function logIn(name) {
  const token = sessionStorage.getItem(`token ${name}`) ?? undefined;
  const [password, joinPassword] = [input("password").value, input("join-password").value];
  client.connect(location.origin, { name, token, password, joinPassword }).catch((why) => {
    if (why.code !== Codes.loginRefused || !token) return complain(why);
    sessionStorage.removeItem(`token ${name}`);
    logIn(name);
  });
}

element("login").addEventListener("submit", (event) => {
  event.preventDefault();
  if (client.state === "disconnected") logIn(input("name").value);
});
element("leave").addEventListener("click", () => client.leaveRoom().catch(complain));
addEventListener("pagehide", ({ persisted }) => persisted || client.disconnect());

showLobbies(client);
showDungeon(client);
steer(client);
