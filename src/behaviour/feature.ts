import type { Feature } from "../model/feature.ts";
import { buildSection, listedFrom } from "../tree/compile/routines.ts";
import { buildCustom } from "./custom.ts";
import { buildRegistered } from "./registered.ts";
/** Custom behaviours: the world's `behaviours`, and those registered in TypeScript. They keep no state of their own. */
export const BEHAVIOURS = {
  agent: null,
  scene: null,
  entity: null,
  systems: [],
  compile(root) {
    const { definition, extensions } = root.compiler.declared;
    // The world's own come last, so that one replaces a registered behaviour of the same name.
    const all = {
      ...buildSection(root.at("behaviours"), extensions.behaviours ?? {}, buildRegistered),
      ...buildSection(root.at("behaviours"), definition.behaviours, buildCustom),
    };
    return {
      behaviours: Object.values(all),
      forArchetype: ({ behaviours }, site) => ({
        behaviours: listedFrom(site.at("behaviours"), "behaviour", behaviours, all),
      }),
    };
  },
} satisfies Feature;
