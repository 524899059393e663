import type { AgentView } from "../../src/client/index.ts";
import type { Recording } from "../../src/standalone/recording.ts";

export interface ReplayTest {
  title: string;
  recording: Recording;
  /** As they were at the end of the recording. */
  agents: AgentView[];
  /** The Worker registers code of its own. */
  hasExtensions: boolean;
}

const literal = (value: unknown) => JSON.stringify(value);

function expectationOf({ id, at, behaviour, action, interrupt }: AgentView): string {
  const view = {
    at,
    behaviour,
    action: action && { name: action.name },
    interrupt: interrupt && { kind: interrupt.kind },
  };
  return `  expect(scene.agent(${literal(id)})).toMatchObject(${literal(view)});`;
}

/** The text of a Vitest file that plays a recording, and checks what the agents are doing at its end. */
export function replayTestOf({ title, recording, agents, hasExtensions }: ReplayTest): string {
  const note = "// The Worker registers TypeScript of its own. Import the same extensions here.";
  return `import { createScene } from "townsfolk";
import { expect, test } from "vitest";
${hasExtensions ? `\n${note}\nconst extensions = {};\n` : ""}
test(${literal(title)}, () => {
  const scene = createScene(recording.commands[0].command.world${hasExtensions ? ", extensions" : ""}).replay(recording);
${agents.map(expectationOf).join("\n")}
});

// The world, the scene as it was a little earlier, and every command that it was sent from then on.
const recording = JSON.parse(${literal(literal(recording))});
`;
}
