import { SaxesParser } from "saxes";
import { LIMITS } from "../../core/limits.ts";

export type XmlElement = {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** The `<tile>` children of a layer's data. There may be a million, so they are not kept as elements. */
  gids?: number[];
};

const MAX_ELEMENTS = 150_000;

/** Parses well-formed XML, or throws. It neither expands declared entities nor fetches anything. */
export function parseXml(text: string): XmlElement {
  const document: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const open = [document];
  const innermost = () => open[open.length - 1] as XmlElement;
  let elements = 0;

  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    const parent = innermost();
    const element = { name, attributes, children: [], text: "" };
    if (open.push(element) > LIMITS.documentDepth) parser.fail(`elements are nested over ${LIMITS.documentDepth} deep`);
    if (name === "tile" && (parent.name === "data" || parent.name === "chunk")) {
      parent.gids ??= [];
      parent.gids.push(Number(attributes.gid ?? 0));
    } else if (++elements > MAX_ELEMENTS) parser.fail(`there are more than ${MAX_ELEMENTS} elements`);
    else parent.children.push(element);
  });
  parser.on("closetag", () => open.pop());
  const addText = (piece: string) => {
    if (!innermost().gids) innermost().text += piece;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.write(text).close();
  return document.children[0] ?? document;
}

export const childrenNamed = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((child) => child.name === name) ?? [];

export const childNamed = (element: XmlElement, name: string): XmlElement | undefined =>
  element.children.find((child) => child.name === name);
