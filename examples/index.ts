// The TypeScript that the example worlds call. Only the guard's has any.
export { extensions } from "./guard/extensions.ts";
