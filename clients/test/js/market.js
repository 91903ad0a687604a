// A client of NewerServerIT's game, with listeners that always throw. Market.cs is its twin.
import { createInterface } from "node:readline";
import { LanyardClient } from "../../../target/app/clients/web/lanyard.js";

const [address, messages] = process.argv.slice(2);
const { Count, Heard, Stall, Visit } = await import(messages);

const failures = new Set();
process.on("uncaughtException", (error) => failures.add(error.message));
const fail = (message) => () => {
  throw new Error(message);
};

const client = new LanyardClient({ timeoutMillis: 60_000, requestTimeoutMillis: 60_000 });
const stall = client.view(Stall);
const told = { watched: 0, updated: 0, stock: new Set() };
stall.watch(fail("selector"), () => {});
stall.onUpdate(fail("listener"));
stall.watch(
  (view) => view.visits,
  (visits) => (told.watched = visits),
);
stall.watchMap((view) => view.stock, { added: (fruit) => told.stock.add(fruit), changed: fail("listener") });
stall.onUpdate((view) => (told.updated = view.visits));

const heard = async (type, message) => (await client.request(type, message, Heard)).text;
const commands = {
  async visit() {
    await client.request(Visit, {});
    const { watched, updated, stock } = told;
    return `${stall.value.visits} visits, watched ${watched}, updated ${updated}, ${stock.size} in stock, in a ${client.room.type}`;
  },
  echo: () => heard(Stall, stall.value),
  count: (field, text) => heard(Count, { [field]: text.endsWith("n") ? BigInt(text.slice(0, -1)) : Number(text) }),
  failures: () => [...failures].sort().join(" | "),
  types() {
    const { seed, odds, offers, name } = stall.value;
    return [typeof seed, ...[odds[1], odds[2], offers[0].price, name].map((it) => `${typeof it} ${it}`)].join(", ");
  },
};

await client.connect(address, { name: "node" });
await new Promise((arrived) => stall.onUpdate(arrived));
console.log("loggedIn");
for await (const line of createInterface(process.stdin)) {
  const [command, ...words] = line.split("\t");
  try {
    console.log("done", await commands[command](...words));
  } catch (why) {
    console.log("failed", `${why.code}`, why.message);
  }
}
process.exit();
