import type { Problem } from "../../schemas/views.ts";

export type RefusalKind = "unreadable" | "notFound" | "conflict" | "tooLarge" | "invalid" | "busy";

/** Input that was refused. Code that throws a `Refusal` must have changed nothing. */
export class Refusal extends Error {
  override readonly name = "Refusal";

  constructor(
    readonly kind: RefusalKind,
    message: string,
    readonly errors: Problem[] = [],
  ) {
    super(message);
  }

  static invalid(errors: Problem[], kind: RefusalKind = "invalid"): Refusal {
    const [first] = errors.map(({ file, line, path, message }) =>
      [file && line ? `${file}:${line}` : file, path, message].filter(Boolean).join(": "),
    );
    const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
    return new Refusal(kind, `${first}${more}`, errors);
  }
}
