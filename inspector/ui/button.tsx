import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./icon.tsx";

interface Props {
  icon?: IconName;
  /** Names a button that shows only an icon. */
  label?: string;
  look?: "primary" | "quiet" | "danger" | "chip";
  pressed?: boolean;
  disabled?: boolean;
  /** With none, it submits its form. */
  onClick?: () => void;
  children?: ComponentChildren;
}

export const Button = ({ icon, label, look, pressed, disabled, onClick, children }: Props) => (
  <button
    type={onClick ? "button" : "submit"}
    class={`button ${look ?? ""} ${children ? "" : "square"}`}
    aria-label={label}
    aria-pressed={pressed}
    title={label}
    disabled={disabled}
    onClick={onClick && (() => onClick())}
  >
    {icon && <Icon name={icon} />}
    {children}
  </button>
);
