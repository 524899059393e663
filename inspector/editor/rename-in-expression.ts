const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const QUOTED = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`;
const MEMBER = String.raw`\s*(?:\??\.\s*${NAME}|(?:\?\.)?\[\s*(?:${QUOTED})\s*\])`;

/** A string, or a name with the members that are written out after it. A function's name is neither. */
const TERM = new RegExp(
  String.raw`(${QUOTED})|(?<![\p{L}\p{N}_$.])(${NAME})((?:${MEMBER})*)(?![\p{L}\p{N}_$]|\s*\()`,
  "gu",
);
const IDENTIFIER = new RegExp(`^${NAME}$`, "u");

export const isIdentifier = (name: string) => IDENTIFIER.test(name);

const quoted = (name: string) => `'${name.replace(/['\\]/g, "\\$&")}'`;
const unquoted = (text: string) => text.slice(1, -1).replace(/\\(.)/g, "$1");

function nameOf(member: string): string {
  const written = member.replace(/^[\s?.[]+|[\s\]]+$/g, "");
  return isIdentifier(written) ? written : unquoted(written);
}

function asMember(name: string, written: string): string {
  const dot = /^\s*\?\./.test(written) ? "?." : "";
  return isIdentifier(name) ? (dot || ".") + name : `${dot}[${quoted(name)}]`;
}

/** Tells a use of a renamed name from something else that is spelt the same. */
export interface UseTest {
  /** Given a path that ends with the name, such as `["needs", "hunger"]`. */
  isPath(names: string[]): boolean;
  /** Given the name in a string, and the expression before that string. */
  isString(name: string, before: string): boolean;
}

/** `renames` maps old names to new. The rest of the expression stays as it is written. */
export function renameInExpression(expression: string, renames: Map<string, string>, test: UseTest): string {
  return expression.replace(TERM, (term, string: string | undefined, root: string, chain: string, offset: number) => {
    if (string) {
      const name = renames.get(unquoted(string));
      return name && test.isString(unquoted(string), expression.slice(0, offset)) ? quoted(name) : term;
    }
    const isKeyOfObject =
      /[{,]\s*$/.test(expression.slice(0, offset)) && /^\s*:/.test(expression.slice(offset + term.length));
    if (isKeyOfObject) return term;
    const members = chain.match(new RegExp(MEMBER, "gu")) ?? [];
    const names = [root, ...members.map(nameOf)];
    const parts = [root, ...members].map((written, index) => {
      const name = renames.get(names[index] as string);
      if (!name || !test.isPath(names.slice(0, index + 1))) return written;
      if (index > 0) return asMember(name, written);
      return isIdentifier(name) ? name : quoted(name);
    });
    return parts.join("");
  });
}

/** `relations[id]` or `relations.id`, and then the member that is the key. */
const RELATION = new RegExp(
  String.raw`(?<![\p{L}\p{N}_$.])(relations\s*(?:\.${NAME}|\[(?:[^[\]]|\[[^[\]]*\])*\]))(${MEMBER})`,
  "gu",
);

export const renameRelationKeys = (expression: string, renames: Map<string, string>): string =>
  expression.replace(RELATION, (_, subject: string, member: string) => {
    const name = renames.get(nameOf(member));
    return renameRelationKeys(subject, renames) + (name ? asMember(name, member) : member);
  });
