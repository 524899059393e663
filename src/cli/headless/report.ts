import { describeFindings, type Finding } from "../findings.ts";
import { counted, table } from "../terminal.ts";
import type { OfferCount } from "./tally.ts";
import type { AgentTime } from "./time-sheet.ts";

export interface RunReport {
  t: number;
  /** How long it ran. Less than `t` if a recording began late. */
  seconds: number;
  clock: { day: number; time: string };
  events: number;
  agents: AgentTime[];
  offers: OfferCount[];
  findings: Finding[];
}

const AGENTS_SHOWN = 20;
const ACTIONS_SHOWN = 5;
const FINDINGS_SHOWN = 10;

export function describeRun(file: string, { seconds, clock, events, agents, offers, findings }: RunReport): string {
  const hidden = agents.length - AGENTS_SHOWN;
  const rest = hidden > 0 ? `\n  and ${hidden.toLocaleString("en")} more; see --agent and --json` : "";
  const times = agents.slice(0, AGENTS_SHOWN).flatMap(timeRows);
  return [
    `${describeSome(findings)}Ran ${file} to ${clock.time} on day ${clock.day}: ${seconds} s, ${counted(events, "event")}`,
    ...(times.length > 0 ? [`Where the time went\n${table(times)}${rest}`] : []),
    offers.length > 0 ? `Offers\n${table(offers.flatMap(offerRows))}` : "No offers were made.",
  ].join("\n\n");
}

/** Shows a few of each kind of finding about the run, so that one kind does not bury the rest. */
function describeSome(findings: Finding[]): string {
  const ofRun = findings
    .filter(({ seconds }) => seconds !== undefined)
    .sort((a, b) => Number(b.seconds) - Number(a.seconds));
  const codes = [...new Set(ofRun.map(({ code }) => code))];
  const hidden = new Set(codes.flatMap((code) => ofRun.filter((each) => each.code === code).slice(FINDINGS_SHOWN)));
  const rest = hidden.size > 0 ? `and ${counted(hidden.size, "more finding")}; see --json\n\n` : "";
  return describeFindings(findings.filter((finding) => !hidden.has(finding))) + rest;
}

function timeRows({ id, seconds: lifetime, paused, away, behaviours }: AgentTime): string[][] {
  const share = (seconds: number) => (seconds < lifetime / 200 ? "<1%" : `${Math.round((100 * seconds) / lifetime)}%`);
  const rows = behaviours.map(({ name, seconds, actions }) => {
    const shown = actions.slice(0, ACTIONS_SHOWN).map((each) => `${each.name ?? "(no action)"} ${share(each.seconds)}`);
    const detail = shown.join(", ") + (actions.length > ACTIONS_SHOWN ? ", …" : "");
    return name === null ? ["(nothing to do)", share(seconds), ""] : [name, share(seconds), detail];
  });
  if (paused > 0) rows.push(["(paused)", share(paused), ""]);
  if (away > 0) rows.push(["(away)", share(away), ""]);
  return under(id, rows);
}

function offerRows({ kind, accepted, outcomes, declined }: OfferCount): string[][] {
  const endings = Object.entries(outcomes).map(([outcome, count]) => `${outcome} ${count}`);
  return under(kind, [
    ["accepted", String(accepted), endings.join(", ")],
    ...declined.map(({ reason, count, example }) => [reason, String(count), example ?? ""]),
  ]);
}

const under = (heading: string, rows: string[][]) => rows.map((row, i) => [i === 0 ? heading : "", ...row]);
