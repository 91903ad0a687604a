// Finding a party, and getting ready in one.
import { Party, SetReady } from "./generated/messages.js";
import { complain, element, figure, input, make } from "./page.js";

/** @import { LanyardClient, RoomInfo } from "./lanyard.js" */

/** @param {LanyardClient} client */
export function showLobbies(client) {
  /**
   * @param {string} id
   * @param {() => Promise<unknown>} request
   */
  const onClick = (id, request) => element(id).addEventListener("click", () => request().catch(complain));
  onClick("quick", () => client.joinOrCreate("Lobby"));
  onClick("create", () => client.createRoom("Lobby"));
  onClick("create-private", () => client.createPrivateRoom("Lobby"));
  element("by-code").addEventListener("submit", (event) => {
    event.preventDefault();
    client.joinRoom(input("typed-code").value).catch(complain);
  });

  /** @param {RoomInfo} room */
  function row({ id, players, capacity, locked, properties: { host = "Someone" } }) {
    const join = make("button", "quiet", locked ? "Cleared" : players === capacity ? "Full" : "Join");
    join.toggleAttribute("disabled", locked || players === capacity);
    join.addEventListener("click", () => client.joinRoom(id).catch(complain));
    return make("li", "", figure(host), make("span", "", `${host}'s party`), `${players}/${capacity}`, join);
  }

  function list() {
    const tab = /** @type {HTMLInputElement} */ (document.querySelector("#tabs :checked"));
    client.listRooms(tab.value).catch(complain);
  }

  element("tabs").addEventListener("change", list);
  client.on("loggedIn", list);
  // A reloaded page resumes without ever having logged in.
  client.on("resumed", list);
  client.on("roomsChanged", (rooms) => element("rooms").replaceChildren(...rooms.map(row)));

  const party = client.view(Party);
  const isReady = () => !!party.value?.ready[client.name];
  onClick("ready", () => client.request(SetReady, { ready: !isReady() }));
  party.onUpdate((now) => {
    const members = Object.entries(now?.ready ?? {}).map(([name, ready]) =>
      make(
        "li",
        "",
        figure(name),
        make("span", "", name),
        make("b", ready ? "ready" : "", ready ? "Ready" : "Waiting"),
      ),
    );
    element("party").replaceChildren(...members);
    element("ready").textContent = isReady() ? "Wait for me" : "I am ready";
  });
}
