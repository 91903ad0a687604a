// The client for Lanyard game servers, for browsers and Node. It is one file so that a page can import it as it is.

/**
 * A kind of message, as `lanyard gen` writes it. Only a protobuf game needs `encode` and `decode`.
 * @template T
 * @typedef {object} MessageType
 * @property {number} id
 * @property {(message: T) => Uint8Array} [encode]
 * @property {(body: Uint8Array) => T} [decode]
 */

/**
 * Who is logging in. A name alone is a guest.
 * @typedef {object} Login
 * @property {string} name
 * @property {string} [password] The account's password.
 * @property {boolean} [register] Creates the account, with `password`.
 * @property {string} [joinPassword] The password of the whole server, if it has one.
 * @property {string} [token] An earlier `client.token`, in place of the password.
 * @property {boolean} [resume] Whether the player keeps their place after a drop. True unless set.
 */

/**
 * @typedef {object} Events
 * @property {void} loggedIn The game has a new player. This is the time to join a room.
 * @property {Notice} dropped The connection was lost, and the client is trying to come back.
 * @property {void} resumed The player has their place back. What either side sent meanwhile is gone.
 * @property {Notice} disconnected The session is over. `disconnect()` does not raise it.
 * @property {Notice} noticed An announcement, or news of the game such as `Codes.gameRestarted`.
 * @property {Notice} refused The server or the game refused a request, or its handler failed.
 * @property {{names: string[], chosen: string}} characters The answer to `requestCharacters`.
 * @property {void} bugReported The server has taken a report from `reportBug`.
 */

/** The codes in a {@link Notice}. Those from 2000 to 8999 are the game's own; -1 is never on the wire. */
export const Codes = Object.freeze({
  connectionLost: -1,
  nameInUse: 1001,
  loginRefused: 1002,
  characterRefused: 1003,
  notLoggedIn: 2002,
  unknownId: 9001,
  malformed: 9002,
  handlerFailed: 9003,
  busy: 9004,
  gameStopped: 9005,
  kicked: 9101,
  shuttingDown: 9102,
  timedOut: 9103,
  gamePaused: 9104,
  gameResumed: 9105,
  gameRestarted: 9106,
  announcement: 9107,
});

const BUG = -3;
const CHARACTERS = -2;
const NOTICE = -1;
const HEARTBEAT = 0;
const LOGIN = 1;
const DEFAULT_PORT = 19621;
const MAX_MESSAGE_BYTES = 1 << 20;
const MAX_OUTGOING_BYTES = 8 << 20;
const MAX_HELD_MESSAGES = 256;
const FIRST_RETRY_MILLIS = 100;
const LONGEST_RETRY_MILLIS = 3000;
const MAX_LOG_LINES = 200;
const MAX_LOG_LINE_LENGTH = 2000;
const MAX_LOG_LENGTH = 32_000;
const MAX_HIDDEN_TOKENS = 32;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A notice from the server, its refusal of a request, or the reason why a connection ended. */
export class Notice extends Error {
  /**
   * @param {number} code One of {@link Codes}, or one of the game's.
   * @param {string} reason A sentence that can be shown to the player.
   * @param {number} requestId The message id of the request that was refused, or -1.
   */
  constructor(code, reason, requestId = NOTICE) {
    super(reason);
    this.code = code;
    this.reason = reason;
    this.requestId = requestId;
  }
}

/**
 * A player's connection to a Lanyard server.
 * @example
 * const client = new LanyardClient();
 * client.on(Said, (said) => console.log(said.text));
 * await client.connect(location.origin, { name: "ann" });
 * client.send(Say, { text: "hello" });
 */
export class LanyardClient {
  /** The name that the game knows the player by. */
  name = "";
  /** Proves who the player is, for a later login's `token`. Keep it as you would a password. */
  token = "";

  #framing;
  /** @type {"disconnected" | "connecting" | "loggedIn" | "resuming"} */
  #state = "disconnected";
  /** @type {Map<number | string, Set<(value: any) => void>>} */
  #handlers = new Map();
  /** @type {Payload[]} */
  #held = [];
  /** @type {Link | undefined} */
  #link;
  /** @type {{resolve: () => void, reject: (why: Notice) => void} | undefined} */
  #connecting;
  #log = new ClientLog();
  #gamePaused = false;
  #comeBack = () => {};
  #graceMillis = 0;
  #retry = { deadline: 0, pauseMillis: 0 };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;

  /**
   * @param {object} options
   * @param {"json" | "protobuf"} [options.protocol]
   * @param {number} [options.heartbeatMillis]
   * @param {number} [options.timeoutMillis] How long heartbeats may go unanswered before the connection counts as lost.
   */
  constructor({ protocol = "json", heartbeatMillis = 5000, timeoutMillis = 15_000 } = {}) {
    this.#framing = { json, protobuf }[protocol];
    if (!this.#framing) throw new TypeError(`The protocol is "json" or "protobuf", not "${protocol}".`);
    this.heartbeatMillis = heartbeatMillis;
    this.timeoutMillis = timeoutMillis;
  }

  get state() {
    return this.#state;
  }

  /** Whether the host has paused the game, or a debugger holds it. What is sent meanwhile waits. */
  get gamePaused() {
    return this.#gamePaused;
  }

  /** How long the last heartbeat took, once one has been timed. */
  get roundTripMillis() {
    return this.#link?.roundTripMillis;
  }

  /**
   * Connects and logs in, or rejects with a {@link Notice}.
   * @param {string} address `host`, `host:port`, or a ws, wss, http or https URL. Node also takes tcp and tls.
   * @param {Login} login
   * @returns {Promise<void>}
   */
  async connect(address, login) {
    if (this.#state !== "disconnected") throw new Error("This client is in use. Call disconnect() first.");
    const dial = dialler(address, this.#framing);
    this.#log.hide(login.token, login.password, login.joinPassword);
    this.#note(`connecting to ${address} as ${login.name}`);
    this.#open(dial, login);
    this.name = login.name;
    this.#comeBack = () => this.#open(dial, { name: this.name, joinPassword: login.joinPassword, token: this.token });
    this.#state = "connecting";
    return new Promise((resolve, reject) => (this.#connecting = { resolve, reject }));
  }

  /**
   * Calls the handler for each message with this type's id, until the returned function is called.
   * @template T
   * @overload
   * @param {MessageType<T>} what
   * @param {(message: T) => void} handler
   * @returns {() => void}
   */
  /**
   * Calls the handler for each event of this name, until the returned function is called.
   * @template {keyof Events} K
   * @overload
   * @param {K} what
   * @param {(value: Events[K]) => void} handler
   * @returns {() => void}
   */
  /**
   * @param {MessageType<any> | string} what
   * @param {(value: any) => void} handler
   */
  on(what, handler) {
    const key = typeof what === "string" ? what : what.id;
    /** @param {any} value */
    const call = (value) => handler(typeof what === "string" ? value : this.#framing.decode(what, value));
    const handlers = this.#handlers.get(key) ?? new Set();
    this.#handlers.set(key, handlers.add(call));
    return () => void handlers.delete(call);
  }

  /**
   * Sends a message. While the client is first connecting, it waits for the login.
   * @template T
   * @param {MessageType<T>} type
   * @param {NoInfer<T>} message
   * @returns {boolean} False if it is not sent: the client is disconnected or resuming, or too much is waiting.
   */
  send(type, message) {
    return this.#post(this.#framing.encode(type, message));
  }

  /**
   * Asks for the player's characters, after creating one or choosing one if it is named.
   * @param {{create?: string, choose?: string}} change
   */
  requestCharacters({ create, choose } = {}) {
    return this.#post(this.#framing.request(CHARACTERS, { create: [1, create], choose: [2, choose] }));
  }

  /**
   * Adds a line to the log that goes with a bug report. The oldest lines make room for it.
   * @param {unknown} text
   */
  log(text) {
    this.#log.add(String(text));
  }

  /**
   * Has the server write a recording, with the tester's note and the log. "bugReported" or "refused" follows.
   * @returns {boolean} False if it is not sent, as for `send`.
   */
  reportBug(note = "") {
    return this.#post(this.#framing.request(BUG, this.#log.report(note)));
  }

  /** Sends what is waiting, logs out and closes. The client can then connect again. */
  disconnect() {
    this.#link?.send(this.#framing.request(LOGIN, this.#framing.direction(false)));
    this.#reset(new Notice(Codes.connectionLost, "The client disconnected before it had logged in."), true);
  }

  /**
   * @param {string} what
   * @param {Notice} [why]
   */
  #note(what, why) {
    this.log(`Lanyard: ${what}${why ? `: ${why.reason} (${why.code})` : ""}`);
  }

  /** @param {Payload} payload */
  #post(payload) {
    if (this.#state === "connecting" && this.#held.length < MAX_HELD_MESSAGES) return this.#held.push(payload) > 0;
    return this.#state === "loggedIn" && !!this.#link?.send(payload);
  }

  /**
   * @param {Dial} dial
   * @param {Login} login
   */
  #open(dial, login) {
    const request = this.#framing.request(LOGIN, {
      uid: [1, login.name],
      password: [2, login.password],
      token: [3, login.token],
      register: [4, login.register],
      ...this.#framing.direction(true),
      joinPassword: [6, login.joinPassword],
      resume: [7, login.resume ?? true],
    });
    this.#link = new Link(dial, this.#framing, this, {
      frame: (frame) => this.#handle(frame),
      lost: (why) => (why.code === Codes.malformed ? this.#end(why) : this.#lose(why)),
    });
    this.#link.send(request);
  }

  /** @param {Frame} frame */
  #handle(frame) {
    if (frame.notice) {
      this.#heed(frame.notice);
    } else if (frame.id === LOGIN && this.#state !== "loggedIn") {
      this.#admitted(frame);
    } else if (frame.id === BUG) {
      this.#emit("bugReported");
    } else if (frame.id === CHARACTERS) {
      this.#emit("characters", { names: frame.all("characters", 1), chosen: frame.all("chosen", 2)[0] ?? "" });
    } else {
      this.#emit(frame.id, frame.body);
    }
  }

  /** @param {Frame} reply */
  #admitted(reply) {
    this.#state = "loggedIn";
    this.name = reply.all("uid", 2)[0] ?? this.name;
    this.token = reply.all("token", 3)[0] ?? "";
    this.#log.hide(this.token);
    this.#graceMillis = 1000 * (reply.all("graceSeconds", 6)[0] ?? 0);
    for (const payload of this.#held.splice(0)) this.#link?.send(payload);
    this.#connecting?.resolve();
    const [resumed] = reply.all("resumed", 5);
    this.#note(`${resumed ? "resumed" : "logged in"} as ${this.name}`);
    this.#emit(resumed ? "resumed" : "loggedIn");
  }

  /** @param {Notice} notice */
  #heed(notice) {
    const atTheDoor = this.#state !== "loggedIn" && notice.code < Codes.kicked;
    if (notice.code === Codes.timedOut || (atTheDoor && notice.code === Codes.busy)) {
      this.#lose(notice);
    } else if (notice.code === Codes.kicked || notice.code === Codes.shuttingDown || atTheDoor) {
      this.#end(notice);
    } else {
      this.#note(notice.requestId === NOTICE ? "notice" : `request ${notice.requestId} refused`, notice);
      if (notice.code === Codes.gamePaused) this.#gamePaused = true;
      if (notice.code === Codes.gameResumed || notice.code === Codes.gameRestarted) this.#gamePaused = false;
      this.#emit(notice.requestId === NOTICE ? "noticed" : "refused", notice);
    }
  }

  /** @param {Notice} why */
  #lose(why) {
    const wasPlaying = this.#state === "loggedIn";
    if (wasPlaying) this.#retry = { deadline: Date.now() + this.#graceMillis, pauseMillis: FIRST_RETRY_MILLIS };
    if (this.#state === "connecting" || Date.now() >= this.#retry.deadline) return this.#end(why);
    this.#closeLink(false);
    this.#state = "resuming";
    // A room full of phones loses its Wi-Fi together, and should not come back in step.
    this.#retryTimer = setTimeout(this.#comeBack, (this.#retry.pauseMillis * (1 + Math.random())) / 2);
    this.#retry.pauseMillis = Math.min(this.#retry.pauseMillis * 2, LONGEST_RETRY_MILLIS);
    if (!wasPlaying) return;
    this.#note("dropped", why);
    this.#emit("dropped", why);
  }

  /** @param {Notice} why */
  #end(why) {
    const hadSession = this.#state !== "connecting";
    this.#reset(why, false);
    this.#note("disconnected", why);
    if (hadSession) this.#emit("disconnected", why);
  }

  /**
   * @param {Notice} why
   * @param {boolean} flush
   */
  #reset(why, flush) {
    this.#closeLink(flush);
    clearTimeout(this.#retryTimer);
    this.#held = [];
    this.#state = "disconnected";
    this.#connecting?.reject(why);
  }

  /** @param {boolean} flush */
  #closeLink(flush) {
    this.#link?.close(flush);
    this.#link = undefined;
    this.#gamePaused = false;
  }

  /**
   * @param {number | keyof Events} key
   * @param {unknown} [value]
   */
  #emit(key, value) {
    const handlers = this.#handlers.get(key) ?? new Set();
    for (const call of [...handlers]) {
      try {
        if (handlers.has(call)) call(value);
      } catch (error) {
        // As with a DOM event, it is reported as uncaught and the other handlers still run.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}

/** The recent lines that go with a bug report, without the passwords and tokens that the client has seen. */
class ClientLog {
  /** @type {{time: number, text: string}[]} */
  #lines = [];
  #length = 0;
  /** @type {Set<string | undefined>} */
  #passwords = new Set();
  /** @type {(string | undefined)[]} */
  #tokens = [];
  /** @type {string[]} */
  #secrets = [];

  /** @param {string} text */
  add(text) {
    const line = { time: performance.now(), text: this.#clean(text) };
    this.#lines.push(line);
    this.#length += line.text.length;
    while (this.#lines.length > MAX_LOG_LINES || this.#length > MAX_LOG_LENGTH) {
      this.#length -= this.#lines.shift()?.text.length ?? 0;
    }
  }

  /**
   * @param {string | undefined} token
   * @param {(string | undefined)[]} passwords
   */
  hide(token, ...passwords) {
    for (const password of passwords) this.#passwords.add(password);
    this.#tokens = [...new Set([...this.#tokens, token])].slice(-MAX_HIDDEN_TOKENS);
    // The longest first, in case one is part of another.
    this.#secrets = [...this.#passwords, ...this.#tokens]
      .flatMap((secret) => secret || [])
      .sort((a, b) => b.length - a.length);
  }

  /**
   * @param {string} note
   * @returns {Fields}
   */
  report(note) {
    const now = performance.now();
    // Cleaned again, because a line can be older than the login that shows it to have a secret.
    /** @type {Fields[]} */
    const log = this.#lines.map(({ time, text }) => ({
      ageMillis: [1, Math.round(now - time)],
      text: [2, this.#clean(text)],
    }));
    return { note: [1, this.#clean(note)], log: [2, log] };
  }

  /** @param {string} text */
  #clean(text) {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, "*"), text).slice(0, MAX_LOG_LINE_LENGTH);
  }
}

/** One connection and its heartbeat. A session that is resumed goes through several. */
class Link {
  /** @type {number | undefined} */
  roundTripMillis;

  #framing;
  #timing;
  #listener;
  #socket;
  /** @type {number[]} */
  #beatsSentAt = [];
  #lastBeat = performance.now();
  #replies = 0;
  // Counted in heartbeats and not read from a clock, so that time spent suspended is not held against the server.
  #silenceMillis = 0;
  #closed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Dial} dial
   * @param {Framing} framing
   * @param {{heartbeatMillis: number, timeoutMillis: number}} timing
   * @param {{frame: (frame: Frame) => void, lost: (why: Notice) => void}} listener
   */
  constructor(dial, framing, timing, listener) {
    this.#framing = framing;
    this.#timing = timing;
    this.#listener = listener;
    this.#socket = dial(
      (payload) => this.#receive(payload),
      (reason) => this.#fail(Codes.connectionLost, reason),
    );
    // A protobuf connection's first frame has to be short, which a login need not be.
    this.#beat();
  }

  /** @param {Payload} payload */
  send(payload) {
    if (this.#socket.waitingBytes() > MAX_OUTGOING_BYTES) return false;
    this.#socket.send(payload);
    return true;
  }

  /** @param {boolean} flush */
  close(flush) {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#socket.close(flush);
  }

  /** @param {Payload} payload */
  #receive(payload) {
    if (this.#closed) return;
    let frame;
    try {
      frame = this.#framing.parse(payload);
    } catch (error) {
      return this.#fail(Codes.malformed, `The server does not speak this client's protocol: ${error}`);
    }
    this.#silenceMillis = 0;
    const isReply = frame.id === HEARTBEAT;
    if (isReply) {
      const taken = performance.now() - (this.#beatsSentAt.shift() ?? 0);
      if (++this.#replies > 1) this.roundTripMillis = taken;
    }
    // The first heartbeat also timed the connecting, the second measures, and the third tells the server.
    // In a hidden tab, a timer that was set by a timer runs only once a minute, so messages drive this too.
    if ((isReply && this.#replies < 3) || this.#untilDue() <= 0) this.#beat();
    else if (isReply) this.#arm();
    this.#listener.frame(frame);
  }

  #tick() {
    const { timeoutMillis } = this.#timing;
    if (this.#silenceMillis >= timeoutMillis) return this.#fail(Codes.connectionLost, "The server does not answer.");
    // After a sleep the connection is probably dead, so it gets one heartbeat to prove otherwise.
    if (-this.#untilDue() > timeoutMillis) this.#silenceMillis = timeoutMillis;
    this.#beat();
  }

  #beat() {
    const micros = this.roundTripMillis === undefined ? undefined : Math.ceil(this.roundTripMillis * 1000);
    this.#lastBeat = performance.now();
    this.#silenceMillis += this.#timing.heartbeatMillis;
    if (this.send(this.#framing.request(HEARTBEAT, { rttMicros: [1, micros] }))) this.#beatsSentAt.push(this.#lastBeat);
    this.#arm();
  }

  #arm() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tick(), Math.max(this.#untilDue(), 0));
  }

  #untilDue() {
    return this.#lastBeat + this.#timing.heartbeatMillis - performance.now();
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #fail(code, reason) {
    const hint = ". Check the address, the firewall, and which protocol the game speaks.";
    if (!this.#closed) this.#listener.lost(new Notice(code, this.#replies > 0 ? reason : reason.replace(/\.?$/, hint)));
  }
}

// Sockets

/**
 * @typedef {string | Uint8Array<ArrayBuffer>} Payload A message as a WebSocket carries it.
 * @typedef {{send(payload: Payload): void, waitingBytes(): number, close(flush: boolean): void}} Socket
 * @typedef {(receive: (payload: Payload) => void, fail: (reason: string) => void) => Socket} Dial
 */

/**
 * @param {string} address
 * @param {Framing} framing
 * @returns {Dial}
 */
function dialler(address, framing) {
  const inNode = !!globalThis.process?.getBuiltinModule;
  const [, scheme, rest] = /^(?:(tcp|tls|wss?|https?):\/\/)?(.*?)(?:#.*)?$/is.exec(address.trim()) ?? [];
  const kind = scheme?.toLowerCase() ?? (globalThis.location?.protocol === "https:" ? "tls" : "tcp");
  const secure = ["tls", "wss", "https"].includes(kind);
  const isStream = kind === "tcp" || kind === "tls";
  let url;
  try {
    if (rest.includes("://")) throw new TypeError("Unknown scheme.");
    url = new URL(`${isStream ? "tcp" : kind}://${rest}`);
    if (!url.hostname) throw new TypeError("No host.");
  } catch (cause) {
    throw new TypeError(`"${address}" is not an address. Write host:port, or a ws://, wss://, tcp:// or tls:// URL.`, {
      cause,
    });
  }
  if (isStream) url.port ||= String(DEFAULT_PORT);
  if (isStream && inNode) return (receive, fail) => openStream(url, secure, framing, receive, fail);
  if (!globalThis.WebSocket) {
    throw new Error("This Node has no WebSocket. Use a tcp:// address, Node 22, or --experimental-websocket.");
  }
  const target = `${secure ? "wss" : "ws"}://${url.host}${url.pathname}${url.search}`;
  return (receive, fail) => openWebSocket(target, receive, fail);
}

/**
 * @param {string} url
 * @param {(payload: Payload) => void} receive
 * @param {(reason: string) => void} fail
 * @returns {Socket}
 */
function openWebSocket(url, receive, fail) {
  const socket = new WebSocket(url);
  /** @type {Payload[] | undefined} */
  let early = [];
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    early?.forEach((payload) => socket.send(payload));
    early = undefined;
  };
  socket.onmessage = ({ data }) => receive(typeof data === "string" ? data : new Uint8Array(data));
  socket.onclose = socket.onerror = () => fail(early ? `Cannot connect to ${url}.` : "The connection was lost.");
  return {
    send: (payload) => (early ? early.push(payload) : socket.send(payload)),
    waitingBytes: () => socket.bufferedAmount,
    close: () => socket.close(),
  };
}

/**
 * @param {URL} url
 * @param {boolean} secure
 * @param {Framing} framing
 * @param {(payload: Payload) => void} receive
 * @param {(reason: string) => void} fail
 * @returns {Socket}
 */
function openStream(url, secure, framing, receive, fail) {
  const where = { host: url.hostname.replace(/^\[|\]$/g, ""), port: Number(url.port) };
  const socket = secure
    ? process.getBuiltinModule("tls").connect(where)
    : process.getBuiltinModule("net").connect(where);
  let unread = Buffer.alloc(0);
  let failure = "Cannot connect";
  socket.setNoDelay(true);
  socket.on(secure ? "secureConnect" : "connect", () => (failure = "The connection was lost"));
  socket.on("error", (/** @type {NodeJS.ErrnoException} */ error) =>
    fail(`${failure}: ${error.message || error.code}`),
  );
  socket.on("close", () => fail("The server closed the connection."));
  socket.on("data", (/** @type {Buffer} */ chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (let next; (next = framing.split(unread)); unread = unread.subarray(next.length)) receive(next.payload);
    if (unread.length > MAX_MESSAGE_BYTES + 16) fail("The server sent more than 1 MiB as one message.");
  });
  return {
    send: (payload) => socket.write(framing.forStream(payload)),
    waitingBytes: () => socket.writableLength,
    close: (flush) =>
      flush && !socket.pending ? socket.end().setTimeout(2000, () => socket.destroy()) : socket.destroy(),
  };
}

// Protocols

/**
 * The fields of one of the framework's requests by their JSON names, each with its protobuf number.
 * @typedef {{[name: string]: [number, string | number | boolean | undefined | Fields[]]}} Fields
 */

/**
 * @typedef {object} Frame
 * @property {number} id
 * @property {any} body
 * @property {Notice | undefined} notice Set for a notice or an error reply.
 * @property {(name: string, number: number) => any[]} all A field's values, in one of the framework's messages.
 */

/**
 * @typedef {object} Framing
 * @property {(loggingIn: boolean) => Fields} direction
 * @property {(id: number, fields: Fields) => Payload} request
 * @property {<T>(type: MessageType<T>, message: T) => Payload} encode
 * @property {<T>(type: MessageType<T>, body: any) => T} decode
 * @property {(payload: any) => Frame} parse
 * @property {(payload: any) => Payload} forStream
 * @property {(unread: Buffer<ArrayBuffer>) => {payload: Payload, length: number} | undefined} split
 */

const DELIMITER = "\r\n\r\n";

/** @type {Framing} */
const json = {
  direction: (loggingIn) => ({ loginOrOut: [0, loggingIn ? 1 : 2] }),
  request: (id, fields) => json.encode({ id }, byName(fields)),
  encode({ id }, message) {
    // The id goes first, where the gateway finds it without parsing, and wins over that of a message passed on.
    const text = JSON.stringify(Object.assign({ pid: id }, message, { pid: id }));
    if (text.length > MAX_MESSAGE_BYTES / 3) checkSize(encoder.encode(text));
    return text;
  },
  decode: (_, body) => body,
  parse(payload) {
    const { pid: id, retCode, ...body } = JSON.parse(payload);
    const notice = retCode ? new Notice(retCode, body.reason ?? "", id) : undefined;
    return { id, body, notice, all: (name) => [body[name] ?? []].flat() };
  },
  forStream: (payload) => payload + DELIMITER,
  split(unread) {
    const end = unread.indexOf(DELIMITER);
    return end < 0 ? undefined : { payload: unread.toString("utf8", 0, end), length: end + DELIMITER.length };
  },
};

/**
 * @param {Fields} fields
 * @returns {object}
 */
function byName(fields) {
  return Object.fromEntries(
    Object.entries(fields).map(([name, [, value]]) => [name, Array.isArray(value) ? value.map(byName) : value]),
  );
}

/** @type {Framing} */
const protobuf = {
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
  parse(payload) {
    const id = new DataView(payload.buffer, payload.byteOffset, payload.length).getInt32(0);
    const body = payload.subarray(4);
    const fields = id <= LOGIN ? readFields(body) : [];
    /** @type {Frame["all"]} */
    const all = (_, number) => fields.filter((field) => field.number === number).map((field) => field.value);
    const [code] = id === NOTICE || id === LOGIN ? all("code", 1) : [];
    const [reason = ""] = all("reason", id === LOGIN ? 4 : 3);
    const notice = code ? new Notice(code, reason, id === LOGIN ? id : all("id", 2)[0] || NOTICE) : undefined;
    return { id, body, notice, all };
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

/** @param {Uint8Array} bytes */
function checkSize(bytes) {
  if (bytes.length <= MAX_MESSAGE_BYTES) return bytes;
  throw new RangeError(`A message is limited to 1 MiB, and this one has ${bytes.length} bytes.`);
}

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
 * @param {Fields} fields
 * @returns {Uint8Array}
 */
function writeFields(fields) {
  /** @type {(value: number) => number[]} */
  const varint = (value) => (value > 0x7f ? [(value & 0x7f) | 0x80, ...varint(value >>> 7)] : [value]);
  const bytes = Object.values(fields).flatMap(([number, value]) => {
    /** @param {Uint8Array} content */
    const delimited = (content) => [(number << 3) | 2, ...varint(content.length), ...content];
    if (Array.isArray(value)) return value.map(writeFields).flatMap(delimited);
    if (typeof value === "string") return delimited(encoder.encode(value));
    return value ? [number << 3, ...varint(Number(value))] : [];
  });
  return Uint8Array.from(bytes);
}

/**
 * As much protobuf as the framework's own messages use: int32, bool and string.
 * @param {Uint8Array} body
 */
function readFields(body) {
  let at = 0;
  /** @param {number} length */
  const take = (length) => {
    if (!(length >= 0 && at + length <= body.length)) throw new RangeError("A message is not valid protobuf.");
    return body.subarray(at, (at += length));
  };
  const varint = () => {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      [byte] = take(1);
      if (shift < 32) value |= (byte & 0x7f) << shift;
    }
    return value;
  };
  const fields = [];
  while (at < body.length) {
    const tag = varint();
    const kind = tag & 7;
    // A newer server may send fixed-width fields (kinds 1 and 5), which are skipped like any unknown one.
    const value = kind === 0 ? varint() : decoder.decode(take(kind === 2 ? varint() : ({ 1: 8, 5: 4 }[kind] ?? -1)));
    fields.push({ number: tag >>> 3, value });
  }
  return fields;
}
