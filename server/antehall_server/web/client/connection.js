/** @import { Command, Frame, WebSocketClass } from "./types.js" */

const CONNECTING = 0;
const OVERDUE_MS = 1500;
const ABNORMAL_CLOSURE = 1006;
const MESSAGE_TOO_BIG = 1009;
/** @type {Frame} */
const TOO_BIG = { type: "error", code: "BAD_MESSAGE", message: "That is too long to send." };

/**
 * One WebSocket. It pairs replies with commands. It closes when an update is missing, and when the
 * server has gone silent, which a browser would otherwise take minutes to notice.
 */
export class Connection {
  /** @type {number | undefined} Set once the connection is closed, for whatever reason. */
  closeCode;
  /** The server's clock less ours, in ms. */
  clockOffset = 0;
  /** Whether no frame has come for a while, although a command waits for one. */
  isSilent = false;
  /** @type {(isSilent: boolean) => void} */
  onSilence = () => {};

  /** @type {WebSocket} */
  #socket;
  #timeoutMs;
  #onClose;
  #lastId = 0;
  #version = 0;
  /** @type {Map<number, (reply: Frame | null) => void>} */
  #unanswered = new Map();
  /** @type {string[]} */
  #unsent = [];
  /** @type {number | undefined} */
  #watchdog;
  /** @type {number | undefined} */
  #overdue;

  /**
   * @param {{ url: string, timeoutMs: number, WebSocket: WebSocketClass }} options
   * @param {(frame: Frame) => void} onFrame Sees every frame, a reply before its request is resolved.
   * @param {() => void} onClose
   */
  constructor({ url, timeoutMs, WebSocket }, onFrame, onClose) {
    this.#timeoutMs = timeoutMs;
    this.#onClose = onClose;
    this.#socket = new WebSocket(url);
    // Node's own WebSocket may report a failure to connect by an error alone.
    this.#socket.onerror = () => this.close();
    this.#socket.onopen = () => {
      // From here a close follows any error, but `ws` throws one that nobody listens for.
      this.#socket.onerror = () => {};
      this.#unsent.splice(0).forEach((data) => this.#socket.send(data));
    };
    this.#socket.onclose = (event) => this.close(event.code);
    this.#socket.onmessage = (event) => {
      const frame = JSON.parse(event.data);
      if (frame.type === "update" && frame.version !== this.#version + 1) return this.close();
      this.#version = frame.version ?? this.#version;
      this.#setWatchdog(timeoutMs / 2, () => this.ping());
      onFrame(frame);
      this.#unanswered.get(frame.id)?.(frame);
      this.#unanswered.delete(frame.id);
      this.#endSilence();
      if (this.#unanswered.size && this.isOpen) this.#expectFrame();
    };
    this.#setWatchdog(timeoutMs, () => this.close());
  }

  get isOpen() {
    return this.closeCode === undefined;
  }

  /**
   * @param {Command} command
   * @param {() => void} [onOk] Runs before the next frame, which in Node the promise may not.
   * @returns {Promise<Frame | null>} The reply, or null if the connection closed first.
   */
  request(command, onOk) {
    if (!this.isOpen) return Promise.resolve(null);
    const id = ++this.#lastId;
    const data = JSON.stringify({ ...command, id });
    if (this.#socket.readyState === CONNECTING) this.#unsent.push(data);
    else this.#socket.send(data);
    this.#expectFrame();
    return new Promise((resolve) => {
      this.#unanswered.set(id, (reply) => {
        if (reply?.type === "ok") onOk?.();
        resolve(reply);
      });
    });
  }

  /** Closes the connection unless some frame arrives in time. */
  async ping(timeoutMs = this.#timeoutMs) {
    if (!this.isOpen) return;
    this.#setWatchdog(timeoutMs, () => this.close());
    const isAlone = this.#unanswered.size === 0;
    const sentAt = Date.now();
    const reply = await this.request({ type: "ping" });
    // A ping that queued behind another command says little about the time.
    if (reply?.time && isAlone) this.clockOffset = reply.time - (sentAt + Date.now()) / 2;
  }

  close(code = ABNORMAL_CLOSURE) {
    if (!this.isOpen) return;
    this.closeCode = code;
    clearTimeout(this.#watchdog);
    this.#endSilence();
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    // Sent again, it would only close the next connection too.
    this.#unanswered.forEach((resolve) => resolve(code === MESSAGE_TOO_BIG ? TOO_BIG : null));
    this.#onClose();
  }

  #expectFrame() {
    this.#overdue ??= setTimeout(() => this.onSilence((this.isSilent = true)), OVERDUE_MS);
  }

  #endSilence() {
    clearTimeout(this.#overdue);
    this.#overdue = undefined;
    if (this.isSilent) this.onSilence((this.isSilent = false));
  }

  /**
   * @param {number} ms
   * @param {() => void} onSilence
   */
  #setWatchdog(ms, onSilence) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(onSilence, ms);
  }
}
