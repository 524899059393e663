import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished, vi } from "vitest";

/** Nothing may call out, and none of the developer's own settings may reach a test. */
const ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(TOWNSFOLK_|VITEST|FORCE_COLOR)/.test(name))),
  NO_COLOR: "1",
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
};

function launch(program, args, { cwd, env = {} }) {
  const child = spawn(program, args, { cwd, env: { ...ENV, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const result = { code: null, out: "", err: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    result.out += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    result.err += text;
  });
  const ended = once(child, "close").then(([code]) => Object.assign(result, { code }));
  return { child, result, ended };
}

export const execute = (program, args, options) => launch(program, args, options).ended;

/** Starts something that runs until it is stopped, at the latest when the test ends. A concurrent test gives its own hook. */
export function start(program, args, options, onFinished = onTestFinished) {
  const { child, result, ended } = launch(program, args, options);
  let read = 0;
  const stop = () => {
    child.kill();
    return ended;
  };
  onFinished(stop);
  return {
    ended,
    stop,
    /** Waits for a match in what it has printed since the last one. */
    async prints(pattern) {
      const find = () => pattern.exec(result.out.slice(read));
      await vi.waitUntil(() => find() || result.code !== null, { timeout: 90_000 }).catch(() => {});
      const match = find();
      if (!match) throw new Error(`it never printed ${pattern}, but:\n${result.out}\n${result.err}`);
      read += match.index + match[0].length;
      return match;
    },
  };
}
