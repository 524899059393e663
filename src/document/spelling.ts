/** Schema keys are British, and their American spellings are accepted too. */
export const americanSpelling = (key: string) => key.replace("ehaviour", "ehavior");
