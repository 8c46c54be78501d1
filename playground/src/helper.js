// A worker that is asked one thing at a time, and can be stopped in the middle of it.

export class Stopped extends Error {}

export class Helper {
  /** @param {string} script it posts `isReady` once it listens, and then a `result` or an `error` for each message */
  constructor(script) {
    this.script = script;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {{resolve: (result: any) => void, reject: (error: Error) => void} | null} */
    this.waiter = null;
  }

  /** @returns {Promise<any>} what the worker posts next */
  reply() {
    return new Promise((resolve, reject) => {
      this.waiter = { resolve, reject };
    });
  }

  /** Starts the worker, unless it runs. */
  async start() {
    if (this.worker) return;
    this.worker = new Worker(new URL(this.script, import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => {
      if ("error" in data) this.waiter?.reject(new Error(data.error));
      else this.waiter?.resolve(data.result);
    };
    this.worker.onerror = (event) => {
      this.stop(
        new Error(event.message ?? "the engine could not be loaded; check the connection, and try again"),
      );
    };
    await this.reply();
  }

  /** @param {object} message */
  async ask(message) {
    await this.start();
    this.worker?.postMessage(message);
    return this.reply();
  }

  /** WebAssembly cannot be interrupted, so the worker goes, and the next question starts another. */
  stop(/** @type {Error} */ reason = new Stopped()) {
    this.worker?.terminate();
    this.worker = null;
    this.waiter?.reject(reason);
  }
}
