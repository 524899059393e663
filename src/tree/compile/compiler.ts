import { fingerprint } from "../../core/hash.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Problems } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { parse, type Syntax } from "../../expression/parse.ts";
import { Mistake } from "../../expression/term.ts";
import type { Node } from "../../model/node.ts";
import type { Declarations, Language } from "./language.ts";

const BUDGETS = {
  nodes: `more than ${LIMITS.nodes} nodes once \`use\` and \`each\` are put in; use \`repeat\` or a socket instead`,
  terms: `more than ${LIMITS.terms} parts of expressions once arguments are put in; keep long results in keys`,
};

/** The nodes of one step, and the definitions beside its own that they depend on. */
export interface Unit {
  readonly nodes: Node[];
  readonly dependencies: Set<unknown>;
}

/** A node's id, without the number that tells identical steps apart. */
export const fingerprintOf = ({ id }: Node): string => id.replace(/-\d+/, "");

/** What is shared by everything that is compiled in one go. */
export class Compiler {
  /** The names of the trees that some `use` has named. */
  readonly used = new Set<string>();
  /** The signals that some `received()` asks about, each with a path at which it does. */
  readonly received = new Map<string, string>();
  /** By id: the wording of each text that agents say. */
  readonly texts = new Map<string, string>();
  /** By key: the plugs that have been checked, each compiled where it is first written. Null while that is under way. */
  readonly plugs = new Map<string, Node | null>();
  readonly spent = { nodes: 0, terms: 0 };
  private readonly syntax = new Map<string, Syntax>();
  private readonly fingerprints = new Map<unknown, string>();
  private readonly twins = new Map<string, number>();

  constructor(
    readonly language: Language,
    readonly declared: Declarations,
    readonly problems: Problems,
  ) {}

  parse(source: string): Syntax {
    if (/^\d[\d.]*\s*[a-z]+$/i.test(source) && Number.isNaN(Number(source))) {
      throw new Mistake("a number takes no unit; write seconds bare, as in 5, or game time as minutes(5) or hours(2)");
    }
    const syntax = this.syntax.get(source) ?? parse(source);
    this.syntax.set(source, syntax);
    return syntax;
  }

  /** Refuses at once when a budget runs out, since what is left could be vast. */
  spend(budget: keyof typeof BUDGETS, path: string, amount = 1): void {
    this.spent[budget] += amount;
    if (this.spent[budget] <= LIMITS[budget]) return;
    throw Refusal.invalid([{ path, message: BUDGETS[budget] }, ...this.problems.errors]);
  }

  /**
   * Gives nodes ids that depend on their definition and not their position, so that the ids survive edits elsewhere.
   */
  identify({ nodes, dependencies }: Unit, identity: unknown): void {
    const hash = fingerprint([identity, [...dependencies].map((each) => this.fingerprintOf(each))]);
    const twin = this.twins.get(hash) ?? 0;
    this.twins.set(hash, twin + 1);
    for (const [ordinal, node] of nodes.entries()) node.id = `${hash}${twin ? `-${twin}` : ""}.${ordinal}`;
  }

  private fingerprintOf(definition: unknown): string {
    const hash = this.fingerprints.get(definition) ?? fingerprint(definition);
    this.fingerprints.set(definition, hash);
    return hash;
  }
}
