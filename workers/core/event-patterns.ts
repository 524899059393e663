/** The patterns "interrupt" and "interrupt.*" each match every `interrupt.` event, and "*" matches all events. */
export const matches = (type: string, pattern: string) =>
  pattern === type || pattern === "*" || type.startsWith(`${pattern.replace(/\.\*$/, "")}.`);
