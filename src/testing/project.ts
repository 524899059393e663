import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, parse, resolve } from "node:path";
import { promisify } from "node:util";
import type { Miniflare, MiniflareOptions, ModuleDefinition, ModuleRule, WorkerOptions } from "miniflare";

const CONFIG_FILES = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];

/** The user's Worker, as their own wrangler sees it. Wrangler brings Miniflare, so the two always agree. */
export class WranglerProject {
  readonly #config: string;
  readonly #manifest: string;
  readonly #wrangler: typeof import("wrangler");
  readonly #miniflare: typeof import("miniflare") & { convertV4MiniflareOptions?<Options>(options: Options): Options };

  constructor(config = CONFIG_FILES.find((file) => existsSync(file)) ?? "wrangler.toml") {
    this.#config = resolve(config);
    if (!existsSync(this.#config)) throw new Error(`there is no ${this.#config}; give its path as \`config\``);
    const require = createRequire(this.#config);
    this.#manifest = require.resolve("wrangler/package.json");
    this.#wrangler = require("wrangler");
    this.#miniflare = createRequire(this.#manifest)("miniflare");
  }

  startMiniflare(options: MiniflareOptions): Miniflare {
    const { Miniflare, convertV4MiniflareOptions } = this.#miniflare;
    // Miniflare 5 takes options of another shape, and ships a converter from those of 4, which wrangler still gives.
    return new Miniflare(convertV4MiniflareOptions?.(options) ?? options);
  }

  /** Bundles the Worker into `outdir` as a deploy would, with no account. Returns Miniflare's options for it. */
  async build(outdir: string): Promise<WorkerOptions> {
    const bin = join(dirname(this.#manifest), "bin/wrangler.js");
    const env = { ...process.env, WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" };
    const args = [bin, "deploy", "--dry-run", "--config", this.#config, "--outdir", outdir];
    await promisify(execFile)(process.execPath, args, { env });
    const { workerOptions, main = "" } = this.#wrangler.unstable_getMiniflareWorkerOptions(this.#config);
    const { modulesRules, ...options } = workerOptions;
    const entry = { type: "ESModule", path: join(outdir, `${parse(main).name}.js`) } as const;
    const others = this.#modulesIn(outdir, modulesRules).filter(({ path }) => path !== entry.path);
    return { ...options, modulesRoot: outdir, modules: [entry, ...others] };
  }

  /** The files that the Worker's rules make modules of, such as text and WebAssembly. Miniflare 5 needs them listed. */
  #modulesIn(outdir: string, rules: ModuleRule[] = []): ModuleDefinition[] {
    const { compileModuleRules, testRegExps } = this.#miniflare;
    const compiled = compileModuleRules(rules);
    return readdirSync(outdir, { recursive: true, encoding: "utf8" }).flatMap((file) => {
      const rule = compiled.find(({ include }) => testRegExps(include, file));
      return rule ? [{ type: rule.type, path: join(outdir, file) }] : [];
    });
  }

  /** Each D1 binding, with the statements of its migrations in order. */
  migrations(): [binding: string, statements: string[]][] {
    const { d1_databases } = this.#wrangler.unstable_readConfig({ config: this.#config });
    return d1_databases.map(
      ({ binding, migrations_dir = "migrations" }: { binding: string; migrations_dir?: string }) => {
        const folder = resolve(dirname(this.#config), migrations_dir);
        const files = existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".sql")) : [];
        const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8"));
        return [binding, texts.flatMap((text) => this.#wrangler.unstable_splitSqlQuery(text))];
      },
    );
  }
}
