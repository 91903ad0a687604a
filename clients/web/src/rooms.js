import { json } from "./json.js";
import { same } from "./values.js";
import { ROOMS } from "./wire.js";

/** @import { RoomInfo } from "../lanyard.js" */
/** @import { Framing, Reader } from "./wire.js" */

const ROOM_ACTIONS = ["JOIN_OR_CREATE", "CREATE", "CREATE_PRIVATE", "JOIN", "LEAVE", "LIST", "STOP_LISTING"];

/** @typedef {{type?: string, room?: string, properties?: Record<string, string>}} RoomChoice */

/** The player's own room and the list of rooms, as the server describes them. */
export class Rooms {
  /** @type {RoomInfo | undefined} */
  own;
  /** @type {RoomInfo[]} */
  listed = [];
  /** @type {string | undefined} */
  listedType;
  /** False until a whole list has come, on which updates can build. */
  isListCurrent = false;
  #changed;

  /** @param {(event: "roomChanged" | "roomsChanged", value: unknown) => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {Reader} status */
  updateOwn(status) {
    this.#setOwn(status.children("room", 1).map(readRoom)[0]);
  }

  leave() {
    this.#setOwn(undefined);
  }

  /** @param {Reader} update */
  updateList(update) {
    const [whole] = update.all("whole", 1);
    if (whole && this.listedType !== undefined) this.isListCurrent = true;
    if (!this.isListCurrent) return;
    const rooms = new Map(whole ? [] : this.listed.map((room) => [room.id, room]));
    for (const id of update.all("gone", 3)) rooms.delete(id);
    for (const room of update.children("rooms", 2).map(readRoom)) rooms.set(room.id, room);
    this.#setList([...rooms.values()]);
  }

  /** @param {string | undefined} nextType */
  forgetList(nextType) {
    this.listedType = nextType;
    this.isListCurrent = false;
    this.#setList([]);
  }

  /** @param {RoomInfo | undefined} room */
  #setOwn(room) {
    if (!same(this.own, room)) this.#changed("roomChanged", (this.own = room));
  }

  /** @param {RoomInfo[]} rooms */
  #setList(rooms) {
    if (!same(this.listed, rooms)) this.#changed("roomsChanged", (this.listed = rooms));
  }
}

/**
 * @param {Framing} framing
 * @param {string} action
 * @param {RoomChoice} choice
 */
export function roomRequest(framing, action, { type, room, properties }) {
  return framing.request(ROOMS, {
    action: [1, framing === json ? action : ROOM_ACTIONS.indexOf(action)],
    type: [2, type],
    room: [3, room],
    properties: [4, properties && new Map(Object.entries(properties).map(([key, value]) => [key, String(value)]))],
  });
}

/**
 * @param {Reader} room
 * @returns {RoomInfo}
 */
function readRoom(room) {
  return {
    id: room.all("id", 1)[0],
    type: room.all("type", 2)[0],
    players: room.all("players", 3)[0] ?? 0,
    capacity: room.all("capacity", 4)[0] ?? 0,
    locked: !!room.all("locked", 5)[0],
    code: room.all("code", 6)[0] ?? "",
    properties: room.map("properties", 7),
  };
}
