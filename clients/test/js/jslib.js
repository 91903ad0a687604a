// Runs Lanyard.jslib in Chromium against real servers, with a stand-in for the heap and helpers of Emscripten.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { withChromium } from "./chromium.js";

const [jsonPort, protobufPort] = process.argv.slice(2);
const read = (path) => readFileSync(new URL(`../../unity/Runtime/${path}`, import.meta.url), "utf8");

function emscripten() {
  window.HEAPU8 = new Uint8Array(1 << 16);
  window.UTF8ToString = (at) => new TextDecoder().decode(window.HEAPU8.subarray(at, window.HEAPU8.indexOf(0, at)));
  window.LibraryManager = { library: {} };
  window.autoAddDeps = () => {};
  // Emscripten copies each function as text, so none can rely on the scope that it was written in.
  const relink = (value) => {
    if (typeof value === "function") return (0, eval)(`(${value})`);
    if (typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, relink(part)]));
  };
  window.mergeInto = (library, added) => {
    window.lanyard = Object.assign(library, relink(added)).$lanyard;
    window.LanyardLibrary = undefined;
  };
}

async function play([jsonPort, protobufPort]) {
  const lib = window.LibraryManager.library;
  const heap = window.HEAPU8;
  const utf8 = (text) => [...new TextEncoder().encode(text)];
  const text = (bytes) => new TextDecoder().decode(Uint8Array.from(bytes));
  const until = async (probe) => {
    while (!probe()) await new Promise((resolve) => setTimeout(resolve, 5));
    return probe();
  };
  const open = (url, isText, beat, { beatMillis = 60_000, maxIn = 1 << 20 } = {}) => {
    heap.set([...utf8(url), 0], 0);
    heap.set(beat, 500);
    return lib.LanyardOpen(0, isText, 500, beat.length, beatMillis, maxIn, 1 << 20);
  };
  const send = (handle, bytes) => {
    heap.set(bytes, 1000);
    const taken = lib.LanyardSend(handle, 1000, bytes.length);
    heap.fill(0);
    return taken;
  };
  const take = async (handle) => {
    await until(() => lib.LanyardNextLength(handle) >= 0);
    const length = lib.LanyardNextLength(handle);
    lib.LanyardTake(handle, 2000);
    return [...heap.subarray(2000, 2000 + length)];
  };
  const beat = utf8('{"pid":0}');
  const seen = {};

  const json = open(`ws://127.0.0.1:${jsonPort}/`, 1, beat);
  send(json, utf8('{"pid":1,"uid":"webgl","loginOrOut":1}'));
  send(json, utf8('{"pid":10,"text":"汉字"}'));
  await take(json);
  seen.echoed = JSON.parse(text(await take(json))).text;
  send(json, utf8('{"pid":16}'));
  await until(() => window.lanyard.links[json].failure);
  seen.failureBeforeLastWords = lib.LanyardFailure(json);
  seen.lastWords = JSON.parse(text(await take(json))).retCode;
  seen.lost = lib.LanyardFailure(json);
  seen.sentWhenLost = send(json, beat);

  const binary = open(`ws://127.0.0.1:${protobufPort}/`, 0, [0, 0, 0, 0], { beatMillis: 20 });
  seen.beatsWithoutBeingAsked = [await take(binary), await take(binary)];

  const unpolled = open(`ws://127.0.0.1:${jsonPort}/`, 1, beat, { beatMillis: 5, maxIn: 200 });
  await until(() => window.lanyard.links[unpolled].failure);
  while (lib.LanyardNextLength(unpolled) >= 0) await take(unpolled);
  seen.overflow = lib.LanyardFailure(unpolled);

  const nowhere = open("nonsense://", 1, beat);
  seen.unreachable = lib.LanyardFailure(nowhere);

  [json, binary, unpolled, nowhere].forEach((handle) => lib.LanyardClose(handle));
  seen.left = Object.keys(window.lanyard.links);
  return seen;
}

await withChromium(async (newPage) => {
  const page = await newPage();
  await page.goto(`http://127.0.0.1:${jsonPort}/`);
  await page.evaluate(emscripten);
  await page.evaluate(read("Plugins/Lanyard.jslib"));

  const imports = [...read("Core/Transports/BrowserTransport.cs").matchAll(/extern \w+ (\w+)\((.*)\)/g)];
  const exports = await page.evaluate(() =>
    Object.entries(window.LibraryManager.library).flatMap(([name, code]) => (code.call ? [[name, code.length]] : [])),
  );
  assert.deepEqual(
    exports,
    imports.map(([, name, parameters]) => [name, parameters.split(",").length]),
  );

  assert.deepEqual(await page.evaluate(play, [jsonPort, protobufPort]), {
    echoed: "汉字",
    failureBeforeLastWords: 0,
    lastWords: 9101,
    lost: 2,
    sentWhenLost: 0,
    beatsWithoutBeingAsked: Array(2).fill([0, 0, 0, 0]),
    overflow: 3,
    unreachable: 1,
    left: [],
  });
});
