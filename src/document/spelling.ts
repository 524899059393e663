/** The other spelling that a key of the schemas may be given in; most keys have only their own. */
export const americanSpelling = (key: string) => key.replace("ehaviour", "ehavior");
