import type { SetTime, WallClock } from "../../schemas/days.ts";
import { type Clock, DAY } from "../core/clock.ts";
import { type ClockState, GameClock, offsetAt } from "../core/game-clock.ts";
import type { Problems } from "../core/problems.ts";
import type { Stage } from "../model/stage.ts";
import { timeOfDay } from "./hours.ts";

/** Moves the game's time while scene time stands, and tells all that depends on it. */
function jump(stage: Stage, move: (state: ClockState) => void): void {
  const before = stage.gameClock.progress(stage.state.tick);
  move(stage.state);
  for (const agent of stage.roster.agents) stage.wake(agent);
  for (const system of stage.systems) system.clockSet?.(before);
}

/** Checks a new day or time, and gives a function that sets it. What is left out stays as it is. */
export function checkTime(stage: Stage, { day, time }: SetTime, problems: Problems): () => void {
  if (day === undefined && time === undefined) return () => {};
  const { gameClock, world } = stage;
  const { tick } = stage.state;
  if (world.clock.timeZone) problems.error("clock", "a real clock cannot be set; remove the world's `timeZone` first");
  const site = { error: (message: string) => problems.error("clock.time", message) };
  const second = time === undefined ? gameClock.secondOfDay(tick) : timeOfDay(time, site);
  const gameTime = (day ?? gameClock.day(tick)) * DAY + second;
  return () =>
    jump(stage, (state) => {
      state.clockStart = gameTime - tick * world.clock.pace;
    });
}

/** Puts a scene's clock on the wall's time. A clock that was not real before goes on from its present `day`. */
export function alignWithWall(state: ClockState, tick: number, clock: Clock, { zone, now, offsets }: WallClock): void {
  const utc = now / 1000;
  const today = Math.floor((utc + offsetAt({ zone, offsets, firstDay: 0, began: 0 }, utc)) / DAY);
  const firstDay = Math.min(today, state.realClock?.firstDay ?? today - new GameClock(clock, state).day(tick));
  const sinceFirstDay = utc - firstDay * DAY;
  state.realClock = { zone, offsets, firstDay, began: state.realClock?.began ?? sinceFirstDay };
  state.clockStart = sinceFirstDay - tick * clock.pace;
}

export function setWallClock(stage: Stage, wall: WallClock): void {
  jump(stage, (state) => alignWithWall(state, stage.state.tick, stage.world.clock, wall));
}

/** Puts a stage that has replaced another on the wall's time, if a save or an edit of its zone has taken it off. */
export function stayOnWallTime(old: Stage, stage: Stage, read: (zone: string, now?: number) => WallClock): void {
  const { timeZone } = stage.world.clock;
  const { realClock } = stage.state;
  if (timeZone === null || (realClock === old.state.realClock && realClock?.zone === timeZone)) return;
  setWallClock(stage, read(timeZone, old.gameClock.instant(old.state.tick)));
  stage.settle();
}
