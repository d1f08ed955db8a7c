// Runs the engine in a Web Worker, one request at a time. src/engine/channel.rs is its caller.

/**
 * One of: the response, why there is none, or how far the work is. `all` is 0 if that is not known.
 * @typedef {{ response?: Uint8Array, failure?: string, done?: number, all?: number }} News
 * @typedef {{ parts: (Uint8Array | Blob)[], isUrgent: boolean, listener?: (news: News) => void }} Job
 */

{
  /** Work that takes longer than this is shown as under way. */
  const NOTICED_MILLISECONDS = 200;
  /** Work that is unwanted or in the way gets this long to finish, since a new worker starts with empty caches. */
  const GRACE_MILLISECONDS = 200;

  /** @type {Job[]} */
  let waiting = [];
  /** @type {Job | undefined} */
  let running;
  /** @type {Worker | undefined} */
  let worker;
  /**
   * Kept for as long as the tab is open, so a restart needs no network and never mixes two releases.
   * @type {Promise<{ script: string, module: WebAssembly.Module }> | undefined}
   */
  let engine;

  /** @param {string} name */
  const download = async (name) => {
    const response = await fetch(/** @type {HTMLLinkElement} */ (document.querySelector(`link[itemprop=${name}]`)).href);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error("the server answered with a page");
    return response.arrayBuffer();
  };

  const load = async () => {
    const [module, glue, loop] = await Promise.all([download("engine").then((bytes) => WebAssembly.compile(bytes)), download("glue"), download("loop")]);
    return { module, script: URL.createObjectURL(new Blob([glue, "\n", loop], { type: "text/javascript" })) };
  };

  const startWorker = async () => {
    const { module, script } = await (engine ??= load());
    const started = new Worker(script);
    /** @param {News} news */
    const hear = (news) => {
      if (started === worker) receive(news);
    };
    started.onmessage = (/** @type {MessageEvent<News>} */ { data }) => hear(data);
    started.onerror = (event) => {
      event.preventDefault();
      hear({ failure: `The engine could not be started: ${event.message || "the browser refused its worker"}` });
    };
    started.postMessage(module);
    return started;
  };

  const endWorker = () => {
    worker?.terminate();
    worker = undefined;
  };

  const runNext = async () => {
    const job = waiting.find((other) => other.isUrgent) ?? waiting[0];
    if (running || !job) return;
    running = job;
    waiting = waiting.filter((other) => other !== job);
    try {
      worker ??= await startWorker();
    } catch (error) {
      engine = undefined;
      return receive({ failure: `The engine could not be loaded: ${error instanceof Error ? error.message : String(error)}` });
    }
    // A job that is not urgent may have to start again, and so keeps its bytes.
    worker.postMessage(job.parts, job.parts.flatMap((part) => (job.isUrgent && "buffer" in part ? [part.buffer] : [])));
  };

  /** @param {News} news */
  const receive = (news) => {
    const job = running;
    if (news.failure) endWorker();
    const listener = job?.listener;
    if (job && news.done === undefined) running = job.listener = undefined;
    void runNext();
    listener?.(news);
  };

  /** @param {Job} job */
  const abandon = (job) => {
    job.listener = undefined;
    waiting = waiting.filter((other) => other !== job);
    if (running !== job) return;
    setTimeout(() => {
      if (running !== job) return;
      // While there is no worker yet, the job is only waiting for the download.
      if (worker) receive({ failure: "abandoned" });
      else abandon(job);
    }, GRACE_MILLISECONDS);
  };

  /**
   * Has work about an earlier text start again later, if an urgent job is still waiting behind it.
   * @param {Job} job
   */
  const overtake = (job) => {
    if (!waiting.includes(job)) return;
    if (!worker || !running || running.isUrgent) return void setTimeout(overtake, GRACE_MILLISECONDS, job);
    if (running.listener) waiting.push(running);
    running = undefined;
    endWorker();
    void runNext();
  };

  Object.assign(globalThis, {
    /**
     * Gives a function that withdraws the request. The listener hears nothing after that.
     * @param {Job["parts"]} parts its bytes
     * @param {boolean} isUrgent whether it goes before other requests
     * @param {(news: News) => void} listener
     */
    askEngine(parts, isUrgent, listener) {
      /** @type {Job} */
      const job = { parts, isUrgent, listener };
      setTimeout(() => job.listener?.({ done: 0, all: 0 }), NOTICED_MILLISECONDS);
      waiting.push(job);
      void runNext();
      if (isUrgent && running !== job) setTimeout(overtake, GRACE_MILLISECONDS, job);
      return () => abandon(job);
    },
  });

  // The download starts beside that of the page. The first request tries again if it has failed.
  (engine = load()).catch(() => (engine = undefined));
}
