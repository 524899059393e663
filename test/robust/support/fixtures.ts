import { readdirSync, readFileSync } from "node:fs";
import { Cloud } from "../simulation/cloud.ts";
import { extensions } from "./inn.ts";

const FIXTURES = new URL("../../fixtures/", import.meta.url);

export const RELEASES = readdirSync(FIXTURES).filter((name) => /^\d/.test(name));

export const fixtureText = (release, name) => readFileSync(new URL(`${release}/${name}`, FIXTURES), "utf8");

export const fixture = (release, name) => JSON.parse(fixtureText(release, `${name}.json`));

/** A cloud whose objects hold a release's storage. `edit` may change the rows that are text. */
export function cloudFrom(storage, edit = (text) => text) {
  const cloud = new Cloud(extensions);
  cloud.now = storage.now;
  cloud.handlers = { events: { "fact.learned": () => {} } };
  const bytesOf = (row) => Uint8Array.from(row.base64 ? Buffer.from(row.base64, "base64") : Buffer.from(edit(row)));
  for (const [id, { alarmAt, rows }] of Object.entries(storage.objects))
    Object.assign(cloud.object(id), { alarmAt, stored: new Map(rows.map(([n, row]) => [n, bytesOf(row)])) });
  return cloud;
}
