// Obeys the tests of requests, rooms and views. Mirror.cs is its twin.
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { LanyardClient } from "../../../target/app/clients/web/lanyard.js";

const [protocol, messageHash] = process.argv.slice(2);
const isJson = protocol === "json";

// Protobuf views stay bytes, which the test decodes. An order and a receipt have a short string in field 1.
const raw = (id) => ({ id, decode: (body) => Buffer.from(body).toString("base64") });
const worded = (id) => ({
  id,
  encode: ({ text }) => Buffer.concat([Buffer.of(0x0a, Buffer.byteLength(text)), Buffer.from(text)]),
  decode: (body) => ({ text: Buffer.from(body.subarray(2)).toString() }),
});
const [Order, Receipt, Board, Hand, Truth] = [worded(10), worded(11), raw(30), raw(31), raw(32)];

const client = new LanyardClient({
  protocol,
  messageHash,
  build: "test 1",
  timeoutMillis: 60_000,
  requestTimeoutMillis: 60_000,
});
const report = (...words) => console.log(words.join(" "));
const spell = (value) => (value === undefined ? "none" : isJson ? JSON.stringify(value) : value);
const describe = (room) =>
  room ? `${room.id}:${room.players}/${room.capacity}:${room.properties.mode ?? ""}` : "none";

for (const event of ["loggedIn", "dropped", "resumed"]) client.on(event, () => report(event));
client.on("refused", (why) => report("refused", why.code));
client.on(Receipt, ({ text }) => report("heard", text));

// What a game would know if it only listened to events.
const told = { things: new Map(), queue: new Map(), numbers: new Map(), rooms: [], room: undefined, board: undefined };
const events = [];
let rebuilt = 0;
const board = client.view(Board);

function keep(name) {
  const entries = told[name];
  const note = (sign, key, isTrue) => {
    if (!isTrue) report("untrue", sign, name, key);
    events.push(`${sign}${name}.${key}`);
  };
  return {
    added(key, item) {
      note("+", key, !entries.has(key));
      entries.set(key, item);
    },
    changed(key, item, before) {
      note("~", key, isDeepStrictEqual(entries.get(key), before) && !isDeepStrictEqual(item, before));
      entries.set(key, item);
    },
    removed: (key) => note("-", key, entries.delete(key)),
  };
}

client.on("roomChanged", (room) => (told.room = room));
client.on("roomsChanged", (rooms) => (told.rooms = rooms));
board.onUpdate((now) => {
  if (isJson && now)
    rebuilt = Object.keys(now.things).filter((key) => now.things[key] !== told.board?.things[key]).length;
  told.board = now;
});
if (isJson) {
  board.watchMap((view) => view.things, keep("things"));
  board.watchList((view) => view.queue, { key: (thing) => thing.id, ...keep("queue") });
  board.watchList((view) => view.numbers, keep("numbers"));
  board.watch(
    (view) => view.focus,
    () => events.push("focus"),
  );
  board.watchMap((view) => view.things, { added: () => report("unsubscribed") })();
}

function eventsAddUp() {
  const { things = {}, queue = [], numbers = [] } = (isJson && board.value) || {};
  return isDeepStrictEqual(told, {
    things: new Map(Object.entries(things)),
    queue: new Map(queue.map((thing) => [thing.id, thing])),
    numbers: new Map(numbers.entries()),
    rooms: client.rooms,
    room: client.room,
    board: board.value,
  });
}

const settle = (promise, words) =>
  promise.then(
    (result) => report("done", words(result)),
    (why) => report("failed", why.code, why.reason),
  );
const move = (promise) => settle(promise, (room) => `${describe(room)} ${room?.code ?? ""}`);

const when = (condition, word) => (condition() ? report(word) : setTimeout(when, 5, condition, word));

const commands = {
  connect: (address, name) => client.connect(address, { name }),
  disconnect: () => client.disconnect(),
  ask: (text) => settle(client.request(Order, { text }, Receipt), (receipt) => receipt.text),
  order: (text) => settle(client.request(Order, { text }), () => text),
  askWrongly: (text) => settle(client.request(Order, { text }, Truth), spell),
  timeout: (millis) => (client.requestTimeoutMillis = Number(millis)),
  after: (millis) => setTimeout(report, Number(millis), "elapsed"),
  whenPaused: () => when(() => client.gamePaused, "paused"),
  whenTimeIs: (millis) => when(() => client.gameTime === Number(millis), "on time"),
  whenTimePasses: (millis) => when(() => client.gameTime > Number(millis), "past"),
  changes(text) {
    const before = board.value;
    void settle(client.request(Order, { text }), () => board.value !== before);
  },
  joinOrCreate: (mode) => move(client.joinOrCreate("Parlour", { mode })),
  create: (mode) => move(client.createRoom("Parlour", { mode })),
  createPrivate: (mode) => move(client.createPrivateRoom("Parlour", { mode })),
  join: (idOrCode) => move(client.joinRoom(idOrCode)),
  leave: () => move(client.leaveRoom()),
  list: (type) => settle(client.listRooms(type), (rooms) => rooms.map(describe).join(",")),
  stopListing: () => client.stopListing(),
  events: () => report("events", events.splice(0).sort().join(" ")),
  rebuilt: () => report("rebuilt", rebuilt),
  compare: () =>
    settle(client.request(Order, { text: "truth" }, Truth), (truth) => {
      const rooms = [client.room, ...client.rooms].map(describe).join(",");
      return [spell(truth), spell(board.value), spell(client.view(Hand).value), rooms, eventsAddUp()].join("\t");
    }),
};

for await (const line of createInterface(process.stdin)) {
  const [command, ...words] = line.split("\t");
  commands[command](...words);
}
process.exit();
