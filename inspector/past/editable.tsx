import type { ComponentChildren } from "preact";
import { address } from "../address.ts";

/** Holds controls that change the scene. They are disabled while the past is shown, since they would change the present. */
export const Editable = (props: { class?: string; children: ComponentChildren }) => (
  <fieldset class={props.class} role="none" disabled={address.value.at !== undefined}>
    {props.children}
  </fieldset>
);
