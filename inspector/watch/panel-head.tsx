import type { ComponentChildren } from "preact";
import { select } from "../address.ts";
import { Button } from "../ui/button.tsx";

export const PanelHead = ({
  id,
  mark,
  children,
}: {
  id: string;
  mark: ComponentChildren;
  children: ComponentChildren;
}) => (
  <header class="panel-head">
    {mark}
    <h2>{id}</h2>
    {children}
    <span class="spacer" />
    <Button icon="close" label="Select nothing" look="quiet" onClick={() => select(undefined)} />
  </header>
);
