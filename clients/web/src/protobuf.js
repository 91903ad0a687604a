import { Notice } from "./notice.js";
import { delimited, joined, protobufReader, readRecords, writeFields } from "./protobuf-records.js";
import { LOGIN, NOTICE, checkSize } from "./wire.js";

/** @import { Framing, Reader } from "./wire.js" */

/** @type {Framing} */
export const protobuf = {
  direction: (loggingIn) => ({ logout: [5, !loggingIn] }),
  request: (id, fields) => protobuf.encode({ id, encode: writeFields }, fields),
  encode({ id, encode }, message) {
    if (!encode) throw new TypeError(`Message type ${id} needs an encode function in a protobuf game.`);
    const payload = prefixed(4, checkSize(encode(message)));
    new DataView(payload.buffer).setInt32(0, id);
    return payload;
  },
  decode({ id, decode }, body) {
    if (!decode) throw new TypeError(`Message type ${id} needs a decode function in a protobuf game.`);
    return decode(body);
  },
  call: (id, request) => protobuf.encode({ id, encode: (bytes) => bytes }, request),
  patch: patchProtobuf,
  join: (parts) => protobufReader(joined(parts.map((part) => part.children("part", 4)[0].body))),
  parse(payload) {
    const id = new DataView(payload.buffer, payload.byteOffset, payload.length).getInt32(0);
    const body = payload.subarray(4);
    const reader = protobufReader(body, id <= LOGIN ? readRecords(body) : undefined);
    const { all } = reader;
    const [code] = id === NOTICE || id === LOGIN ? all("code", 1) : [];
    const [reason = ""] = all("reason", id === LOGIN ? 4 : 3);
    const notice = code ? new Notice(code, reason, id === LOGIN ? id : all("id", 2)[0] || NOTICE) : undefined;
    return { id, notice, ...reader };
  },
  forStream(payload) {
    const isLong = payload.length > 0xffff;
    const framed = prefixed(isLong ? 6 : 2, payload);
    if (isLong) new DataView(framed.buffer).setUint32(2, payload.length);
    else new DataView(framed.buffer).setUint16(0, payload.length);
    return framed;
  },
  split(unread) {
    // No frame is shorter than a long header: it has a short one and an id.
    if (unread.length < 6) return undefined;
    const short = unread.readUInt16BE(0);
    const length = short ? 2 + short : 6 + unread.readUInt32BE(2);
    return unread.length < length ? undefined : { payload: unread.subarray(short ? 2 : 6, length), length };
  },
};

/**
 * @param {number} headerLength
 * @param {Uint8Array} bytes
 */
function prefixed(headerLength, bytes) {
  const longer = new Uint8Array(headerLength + bytes.length);
  longer.set(bytes, headerLength);
  return longer;
}

/**
 * Applies the `ViewChange` messages of lanyard.proto to an encoded message.
 * @param {Uint8Array} message
 * @param {Reader[]} changes
 * @returns {Uint8Array}
 */
function patchProtobuf(message, changes) {
  const [INSERT, REMOVE, EDIT] = [1, 2, 3];
  let records = readRecords(message);
  for (const change of changes) {
    const [[kind], [field], [index]] = [change.all("kind", 1), change.all("field", 2), change.all("index", 4)];
    /** @type {Uint8Array | undefined} */
    const key = change.children("key", 3)[0]?.body;
    let addressed = records.filter(
      ({ number, value }) => number === field && (!key || key.every((byte, at) => byte === value[at])),
    );
    if (index !== undefined)
      addressed = addressed.slice(index, index + (kind === REMOVE ? change.all("count", 5)[0] : 1));
    const first = addressed.length > 0 ? records.indexOf(addressed[0]) : records.length;
    const inserted =
      kind === EDIT
        ? delimited(field, patchProtobuf(addressed[0].value, change.children("changes", 7)))
        : (change.children("value", 6)[0]?.body ?? new Uint8Array());
    const gone = new Set(kind === INSERT ? [] : addressed);
    const rest = records.slice(first).filter((record) => !gone.has(record));
    records = records.slice(0, first).concat(readRecords(inserted), rest);
  }
  return joined(records.map((record) => record.bytes));
}
