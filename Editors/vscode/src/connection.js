const { Buffer } = require("node:buffer");

/** @import { Readable, Writable } from "node:stream" */
/** @import { CancellationToken } from "vscode" */
/** @import { Message } from "../types/lsp" */

const ErrorCode = { methodNotFound: -32601, internal: -32603, cancelled: -32800, closed: -32099 };
const HEADER_END = "\r\n\r\n";
/** A real header has tens of bytes, so input that has not ended one by now is something else. */
const LONGEST_HEADER = 4096;
/** Enough of a bad header to tell what wrote it. */
const QUOTED_BYTES = 80;

class ResponseError extends Error {
  /**
   * @param {number} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** JSON-RPC over a pair of streams, framed as in LSP. */
class Connection {
  /** @type {Map<number | string, { resolve(result: unknown): void, reject(error: Error): void }>} */
  #pending = new Map();
  /** @type {Uint8Array[]} */
  #chunks = [];
  #buffered = 0;
  /** The size of the message being read, so that a large one is joined once and not for every chunk. */
  #needed = 0;
  #lastId = 0;
  #isClosed = false;
  #output;
  #peer;

  /**
   * @param {Readable} input
   * @param {Writable} output
   * @param {object} peer
   * @param {(method: string) => ((params: unknown) => unknown) | undefined} peer.handlerFor
   * @param {(direction: string, body: string) => void} peer.trace
   * @param {(error: unknown) => void} peer.onHandlerError
   * @param {(error: unknown) => void} peer.onGarbage The input is not LSP, and nothing more will be read.
   */
  constructor(input, output, peer) {
    this.#output = output;
    this.#peer = peer;
    output.on("error", () => this.close());
    input.on("data", (chunk) => {
      try {
        if (!this.#isClosed) this.#read(chunk);
      } catch (error) {
        this.close();
        peer.onGarbage(error);
      }
    });
  }

  /**
   * @param {string} method
   * @param {unknown} [params]
   * @param {CancellationToken} [token]
   * @returns {Promise<unknown>}
   */
  request(method, params, token) {
    if (this.#isClosed) return Promise.reject(closedError());
    if (token?.isCancellationRequested) return Promise.reject(new ResponseError(ErrorCode.cancelled, "Cancelled."));
    const id = ++this.#lastId;
    const answer = new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
    this.#send({ id, method, params });
    const listener = token?.onCancellationRequested(() => this.notify("$/cancelRequest", { id }));
    return answer.finally(() => listener?.dispose());
  }

  /**
   * @param {string} method
   * @param {unknown} [params]
   */
  notify(method, params) {
    this.#send({ method, params });
  }

  close() {
    this.#isClosed = true;
    for (const { reject } of this.#pending.values()) reject(closedError());
    this.#pending.clear();
  }

  /** @param {Message} message */
  #send(message) {
    if (this.#isClosed) return;
    const body = JSON.stringify({ jsonrpc: "2.0", ...message });
    this.#peer.trace("-->", body);
    this.#output.write(`Content-Length: ${Buffer.byteLength(body)}${HEADER_END}${body}`);
  }

  /** @param {Uint8Array} chunk */
  #read(chunk) {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let rest = Buffer.concat(this.#chunks);
    for (;;) {
      const body = bodyRange(rest);
      this.#needed = body?.end ?? 0;
      if (!body || rest.length < body.end) break;
      const text = rest.toString("utf8", body.start, body.end);
      rest = rest.subarray(body.end);
      this.#peer.trace("<--", text);
      this.#receive(JSON.parse(text));
    }
    this.#chunks = [rest];
    this.#buffered = rest.length;
  }

  /** @param {Message} message */
  #receive({ id, method, params, result, error }) {
    if (method !== undefined) {
      this.#handle(method, params, id);
    } else if (id !== undefined) {
      const pending = this.#pending.get(id);
      this.#pending.delete(id);
      if (error) pending?.reject(new ResponseError(error.code, error.message));
      else pending?.resolve(result);
    }
  }

  /**
   * @param {string} method
   * @param {unknown} params
   * @param {Message["id"]} id Absent in a notification.
   */
  #handle(method, params, id) {
    const handler = this.#peer.handlerFor(method);
    /** @type {Message} */
    let reply = { error: { code: ErrorCode.methodNotFound, message: `Unknown method ${method}` } };
    try {
      if (handler) reply = { result: handler(params) ?? null };
    } catch (error) {
      this.#peer.onHandlerError(error);
      reply = { error: { code: ErrorCode.internal, message: String(error) } };
    }
    if (id !== undefined) this.#send({ id, ...reply });
  }
}

/**
 * Where the first message's body lies, once its header is complete.
 * @param {Buffer} bytes
 */
function bodyRange(bytes) {
  const headerLength = bytes.indexOf(HEADER_END);
  if (headerLength < 0 && bytes.length <= LONGEST_HEADER) return undefined;
  const length = /^content-length: *(\d+)/im.exec(bytes.toString("latin1", 0, Math.max(headerLength, 0)))?.[1];
  if (length === undefined) {
    throw new Error(`Not an LSP header: ${JSON.stringify(bytes.toString("utf8", 0, QUOTED_BYTES))}`);
  }
  const start = headerLength + HEADER_END.length;
  return { start, end: start + Number(length) };
}

function closedError() {
  return new ResponseError(ErrorCode.closed, "The stories-lsp server is not running.");
}

module.exports = { Connection, ErrorCode, ResponseError, closedError };
