// The `townsfolk` entry. Every name here is a promise; test/package/exports.test.ts lists them.
export type { Json, Place, Point } from "../schemas/common.ts";
export type { SceneEvent } from "../schemas/events.ts";
export type { Node } from "../schemas/node.ts";
export type { Save } from "../schemas/save.ts";
export type { AgentView, EntityView, OfferResult, OrderView, Problem, Warning } from "../schemas/views.ts";
export type { Why } from "../schemas/why.ts";
export { defineWorld, type WorldDocument } from "./author/define-world.ts";
export { node } from "./author/node.ts";
export { bakeWorld } from "./bake/bake-world.ts";
export { Refusal } from "./core/refusal.ts";
export type { CustomBehaviour, Extensions, Planner, Task } from "./model/extensions.ts";
export type { Command } from "./standalone/command.ts";
export { createScene } from "./standalone/create-scene.ts";
export type { OrderHandlers } from "./standalone/order-handlers.ts";
export type { Recording } from "./standalone/recording.ts";
export type { Scene, SceneOptions } from "./standalone/scene.ts";
