// The warm host of JavaScript. __init__.py gives the protocol.
//
// The script is compiled once. Each run executes it in a new V8 context, with a `process`, a
// `console` and standard streams of its own. So nothing that it sets lasts into the next run:
//
//     Array.prototype.top = ...; count = 5;    the next run finds neither
//     process.exit(3);                         this ends the run, and not Node
//
// A run ends as a process does, when the event loop has nothing left to do.
// The arguments are the script and the two pipes.
"use strict";
const { Console } = require("console");
const fs = require("fs");
const path = require("path");
const { Writable } = require("stream");
const { inspect } = require("util");
const vm = require("vm");

// Old contexts are freed slowly, so Node starts again once it has grown to this size.
const MOST_RESIDENT_BYTES = 128 << 20;
// These globals belong to Node and not to V8, so a new context does not have them.
const SHARED = ["Buffer", "TextDecoder", "TextEncoder", "URL", "atob", "btoa", "performance",
  "queueMicrotask", "structuredClone", "clearImmediate", "clearInterval", "clearTimeout"];
// A context's globals are slow to look up, so the program finds the usual ones in a closure.
const COMMON = ["Array", "BigInt", "Boolean", "Infinity", "JSON", "Map", "Math", "NaN", "Number",
  "Object", "Set", "String", "parseFloat", "parseInt", "undefined"];
const EXIT = Symbol("exit");

const [script, ...pipes] = process.argv.slice(2);
const [requests, statuses] = pipes.map((pipe) => Number(path.basename(pipe)));
const text = fs.readFileSync(script, "utf8").replace(/^#!/, "//");
const mayCatch = /\btry\b/.test(text);
const program = new vm.Script(
  `global = this; ((${COMMON}) => function (exports, require, module, __filename, __dirname) {` +
    `${text}\n})(${COMMON})`,
  { filename: script },
);
const request = Buffer.alloc(4096);
let current;
// Node opens its own standard error when a console first prints, and that makes the pipe
// non-blocking. A long write would then fail, so we open it now and make it block again.
process.stderr._handle?.setBlocking(true);

class Run {
  constructor(args) {
    this.timers = [];
    this.ended = false;
    const own = (value) => ({ value, writable: true });
    const once = (name, make) => ({ get: () => (this[name] ??= make()) });
    this.process = Object.create(process, {
      argv: own([process.argv[0], script, ...args]),
      env: own({ ...process.env }),
      exit: own((code) => this.exit(code)),
      exitCode: own(undefined),
      stdin: once("stdin", () => fs.createReadStream(null, { fd: 0, autoClose: false })),
      stdout: own(this.output(1)),
      stderr: own(this.output(2)),
    });
    const { stdout, stderr } = this.process;
    this.console = new Console({ stdout, stderr, ignoreErrors: false });
  }

  start() {
    const globals = { process: this.process, console: this.console };
    const modules = { ...globals };
    const load = (name) => (modules[name.replace("node:", "")] ??= view(require(name)));
    const module = (load.main = { exports: {}, filename: script });
    for (const name of SHARED) globals[name] = globalThis[name];
    for (const name of ["setImmediate", "setInterval", "setTimeout"]) {
      globals[name] = (...args) => this.remember(globalThis[name](...args));
    }
    const main = program.runInContext(vm.createContext(globals));
    main.call(module.exports, module.exports, load, module, script, path.dirname(script));
  }

  output(fd) {
    const write = (chunk, _, done) => {
      for (let at = 0; at < chunk.length && !this.ended; ) at += fs.writeSync(fd, chunk, at);
      done();
    };
    return Object.assign(new Writable({ write, highWaterMark: Number.MAX_SAFE_INTEGER }), { fd });
  }

  remember(timer) {
    this.timers.push(timer);
    return timer;
  }

  exit(code) {
    this.end(code);
    // If the program could catch what we throw, only a real exit is sure to stop it.
    if (mayCatch) process.exit(this.status);
    throw EXIT;
  }

  /** Ends the run. Nothing that it prints afterwards is seen, and its timers never fire. */
  end(code) {
    if (!this.ended) this.status = Number(code ?? this.process.exitCode ?? 0) & 0xff;
    this.ended = true;
    this.stdin?.destroy();
    for (const timer of this.timers) (timer.refresh ? clearTimeout : clearImmediate)(timer);
  }
}

/** Wraps a module, so that what the program assigns to it does not last. */
function view(module) {
  return typeof module === "function" ? module : Object.create(module);
}

function serve() {
  current?.end();
  if (current && process.memoryUsage.rss() > MOST_RESIDENT_BYTES) process.exit(current.status);
  fs.writeSync(statuses, Buffer.of(current?.status ?? 0));
  const line = request.toString("utf8", 0, fs.readSync(requests, request));
  if (!line) process.exit(0);
  current = new Run(line === "\n" ? [] : line.slice(0, -1).split("\t"));
  setImmediate(() => current.start());
}

process.on("uncaughtException", (error) => {
  if (!current.ended) fs.writeSync(2, `${inspect(error)}\n`);
  current.end(1);
});
process.on("beforeExit", serve);
