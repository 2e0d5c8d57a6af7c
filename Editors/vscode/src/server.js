const vscode = require("vscode");
const { Connection, ErrorCode, ResponseError, closedError } = require("./connection");
const { initializeParams, spawnServer } = require("./launch");
const { messageOf, showFailure } = require("./messages");
const { METHODS_THAT_RUN_GIT, requireTrust } = require("./trust");

/** @import { ChildProcess } from "node:child_process" */
/** @import { Incoming, Requests, ServerCapabilities } from "../types/lsp" */
/** @typedef {(capabilities: ServerCapabilities) => vscode.Disposable[]} Feature */
/** @typedef {{ child: ChildProcess, connection: Connection, ended: Promise<string>, features: vscode.Disposable[] }} Run */

/** The wait after each crash in a row, in milliseconds. One more crash, and the user is asked. */
const RESTART_DELAYS = [250, 500, 1000, 2000, 4000];
/** A server that lived this long starts a new row of crashes. */
const HEALTHY_LIFETIME = 60_000;
/** A server that takes longer than these to start or to stop has hung, and is killed. */
const INITIALIZE_TIMEOUT = 30_000;
const SHUTDOWN_TIMEOUT = 2000;
/** A hover with pictures would flood the log. */
const LONGEST_TRACE = 2000;

/** Keeps one server running for all the folders, and is the only way to talk to it. */
class Server {
  /** @type {Map<string, (params: unknown) => unknown>} */
  #handlers = new Map();
  /** @type {Feature[]} */
  #features = [];
  /** @type {Run | undefined} */
  #run;
  /** Starts and stops happen one at a time, and requests wait behind them. */
  #transitions = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #restartTimer;
  #crashes = 0;
  #changes = new vscode.EventEmitter();
  #log;

  /** Any answer may have changed: the server said so, started, or failed. */
  onDidChange = this.#changes.event;

  /** @param {vscode.LogOutputChannel} log */
  constructor(log) {
    this.#log = log;
    this.handle("stories/didChange", () => this.#changes.fire());
  }

  /**
   * @template {keyof Incoming} Method
   * @param {Method} method
   * @param {(params: Incoming[Method]) => void} handler
   */
  handle(method, handler) {
    this.#handlers.set(method, (params) => void handler(/** @type {Incoming[Method]} */ (params)));
  }

  /**
   * Sets up a feature whenever a server starts, and disposes of what it returns when that server ends.
   * @param {Feature} feature
   */
  whileRunning(feature) {
    this.#features.push(feature);
  }

  /**
   * @template {keyof Requests} Method
   * @param {Method} method
   * @param {Requests[Method]["params"]} params
   * @param {vscode.CancellationToken} [token]
   */
  async request(method, params, token) {
    if (METHODS_THAT_RUN_GIT.includes(method)) requireTrust();
    await this.#transitions;
    if (!this.#run) throw closedError();
    return /** @type {Requests[Method]["result"]} */ (await this.#run.connection.request(method, params, token));
  }

  /**
   * A request that the user did not make: its failure is logged, and the answer is null.
   * @template {keyof Requests} Method
   * @param {Method} method
   * @param {Requests[Method]["params"]} params
   * @param {vscode.CancellationToken} [token]
   */
  async query(method, params, token) {
    try {
      return await this.request(method, params, token);
    } catch (error) {
      const isRoutine = error instanceof ResponseError && [ErrorCode.cancelled, ErrorCode.closed].includes(error.code);
      if (!isRoutine) this.#log.warn(`${method}: ${messageOf(error)}`);
      return null;
    }
  }

  /**
   * @param {string} method
   * @param {unknown} params
   */
  notify(method, params) {
    this.#run?.connection.notify(method, params);
  }

  restart() {
    this.#crashes = 0;
    this.stop();
    return this.#enqueue(() => this.#start());
  }

  stop() {
    return this.#enqueue(async () => {
      clearTimeout(this.#restartTimer);
      const run = this.#detach();
      if (!run) return;
      const timer = setTimeout(() => run.child.kill("SIGKILL"), SHUTDOWN_TIMEOUT);
      // A server that refuses is killed by the timer.
      await run.connection.request("shutdown").catch(() => {});
      run.connection.notify("exit");
      await run.ended;
      clearTimeout(timer);
    });
  }

  /** @param {() => Promise<void>} transition */
  #enqueue(transition) {
    this.#transitions = this.#transitions.then(transition).catch((error) => this.#fail(messageOf(error)));
    return this.#transitions;
  }

  async #start() {
    if (this.#run) return;
    this.#enter("starting");
    const run = this.#connect(await spawnServer());
    const timer = setTimeout(() => {
      this.#log.error("The server did not answer initialize.");
      run.child.kill("SIGKILL");
    }, INITIALIZE_TIMEOUT);
    try {
      const answer = await run.connection.request("initialize", initializeParams());
      const { capabilities, serverInfo } = /** @type {Requests["initialize"]["result"]} */ (answer);
      run.connection.notify("initialized", {});
      for (const feature of this.#features) run.features.push(...feature(capabilities));
      this.#log.info(`Started version ${serverInfo?.version ?? "unknown"} as process ${run.child.pid}.`);
      this.#enter("running");
    } catch (error) {
      this.#log.error(`initialize: ${messageOf(error)}`);
      run.child.kill("SIGKILL");
      await run.ended;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {ChildProcess} child */
  #connect(child) {
    const startTime = Date.now();
    const connection = new Connection(child.stdout, child.stdin, {
      handlerFor: (method) => (this.#run?.child === child ? this.#handlers.get(method) : undefined),
      trace: (direction, body) => this.#log.trace(`${direction} ${body.slice(0, LONGEST_TRACE)}`),
      onHandlerError: (error) => this.#log.error(messageOf(error)),
      onGarbage: (error) => {
        this.#log.error(messageOf(error));
        child.kill("SIGKILL");
      },
    });
    child.stderr.on("data", (chunk) => this.#log.warn(chunk.toString().trimEnd()));
    /** @type {Promise<string>} */
    const ended = new Promise((resolve) => child.on("exit", (code, signal) => resolve(signal ?? `status ${code}`)));
    ended.then((cause) => {
      connection.close();
      if (this.#run?.child === child) this.#recover(cause, Date.now() - startTime);
    });
    this.#run = { child, connection, ended, features: [] };
    return this.#run;
  }

  /**
   * @param {string} cause
   * @param {number} lifetime
   */
  #recover(cause, lifetime) {
    this.#detach();
    if (lifetime >= HEALTHY_LIFETIME) this.#crashes = 0;
    const delay = RESTART_DELAYS[this.#crashes++];
    if (delay === undefined) {
      this.#fail(`The stories-lsp server stopped ${this.#crashes} times in a row, last with ${cause}.`);
    } else {
      this.#log.warn(`The server stopped with ${cause}. Restarting in ${delay} ms.`);
      this.#enter("starting");
      this.#restartTimer = setTimeout(() => this.#enqueue(() => this.#start()), delay);
    }
  }

  #detach() {
    const run = this.#run;
    this.#run = undefined;
    for (const feature of run?.features ?? []) feature.dispose();
    return run;
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#log.error(reason);
    this.#enter("failed");
    showFailure(reason);
  }

  /** @param {"starting" | "running" | "failed"} state */
  #enter(state) {
    vscode.commands.executeCommand("setContext", "stories.serverState", state);
    // Views keep what they show through a restart.
    if (state !== "starting") this.#changes.fire();
  }
}

module.exports = { Server };
