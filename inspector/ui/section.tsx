import type { ComponentChildren } from "preact";

export const Section = (props: { title: string; aside?: ComponentChildren; children: ComponentChildren }) => (
  <section class="section" aria-label={props.title}>
    <header>
      <h3>{props.title}</h3>
      {props.aside && <span class="aside">{props.aside}</span>}
    </header>
    {props.children}
  </section>
);

/** `part` is from 0 to 1. */
export const Bar = ({ part, colour }: { part: number; colour?: string }) => (
  <span class="bar" aria-hidden="true">
    <span style={{ width: `${Math.max(0, Math.min(1, part)) * 100}%`, background: colour }} />
  </span>
);

export const Dot = ({ colour }: { colour: string }) => <span class="dot" style={{ background: colour }} />;
