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

  static invalid(errors: Problem[]): Refusal {
    const [first] = errors.map(({ path, message }) => (path ? `${path}: ${message}` : message));
    const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : "";
    return new Refusal("invalid", `${first}${more}`, errors);
  }
}
