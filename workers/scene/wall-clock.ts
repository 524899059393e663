import { readWallClock } from "../../src/clock/time-zone.ts";
import { equal } from "../../src/core/value.ts";
import type { HostedScene } from "./hosted-scene.ts";

/** How far a real clock may stray before it is set. Each correction is stored, so a stopped scene is given longer. */
const TOLERANCE_MS = { running: 1_000, stopped: 30_000 };

/**
 * Sets a real clock that has missed time, as in a sleep, or whose time-zone data are not the runtime's. The command is
 * journaled with those data, so a replay asks the runtime nothing. Call after catching up.
 */
export function keepWallTime(hosted: HostedScene): void {
  const { scene, pace } = hosted;
  const held = scene.wallClock;
  if (!held || hosted.isSetAside) return;
  const { paused, speed, slicesBehind } = pace.state;
  // A developer who pauses a scene, speeds it up or advances it by hand means to leave the wall's time.
  if (paused || speed !== 1 || slicesBehind > 0 || scene.world.definition.clock.mode === "manual") return;
  const isTicking = pace.isRunning && !pace.isAsleep(hosted.now);
  const wall = readWallClock(held.zone, isTicking ? Math.round(pace.timeOf(scene.tick)) : hosted.now);
  const isOnTime = Math.abs(wall.now - held.now) <= TOLERANCE_MS[isTicking ? "running" : "stopped"];
  if (!isOnTime || !equal(wall.offsets, held.offsets)) hosted.apply({ type: "setWallClock", body: wall });
}
