import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface Props {
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  look?: "primary" | "quiet" | "danger" | "chip";
  pressed?: boolean;
  /** Quick clicks are each meant, so the second click of a double click counts too. See `ignoreDoubleClick`. */
  repeats?: boolean;
  disabled?: boolean;
  /** A button with no `onClick` submits its form. */
  onClick?: () => void;
  children?: ComponentChildren;
}

export const Button = ({ icon, label, look, pressed, repeats, disabled, onClick, children }: Props) => (
  <button
    type={onClick ? "button" : "submit"}
    class={`button ${look ?? ""} ${children ? "" : "square"}`}
    aria-label={label}
    aria-pressed={pressed}
    data-repeats={repeats}
    title={label}
    disabled={disabled}
    onClick={onClick && (() => onClick())}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);

/**
 * A capturing click handler for a panel whose buttons change its content. The second click of a double click would
 * land on a button that acts on something else, such as the parent of what the first click removed.
 */
export function ignoreDoubleClick(event: MouseEvent): void {
  const button = (event.target as Element).closest("button:not([data-repeats])");
  if (button && event.detail > 1) event.stopPropagation();
}
