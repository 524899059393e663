import { Refusal } from "../../src/core/refusal.ts";

export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  throw new Error("expected a refusal, but the input was accepted");
}
