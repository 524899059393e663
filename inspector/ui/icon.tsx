/** Strokes on a grid of 16. */
const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3v10M10.5 3v10",
  step: "M4 3.5l6.5 4.5L4 12.5zM13 3v10",
  stepBack: "M12 3.5L5.5 8l6.5 4.5zM3 3v10",
  clock: "M8 14A6 6 0 108 2a6 6 0 000 12zM8 5v3.2l2 1.3",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5l3.5 3.5L13 4.5",
  chevron: "M6 4l4 4-4 4",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  in: "M3 8h10M9 4l4 4-4 4",
  out: "M13 8H3M7 4L3 8l4 4",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 010 7H6",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 000 7H10",
  copy: "M6 6h7v7H6zM3 10V3h7",
  trash: "M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  upload: "M8 10.5v-8M4.5 6L8 2.5 11.5 6M3 13.5h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  pointer: "M3.5 2.5l9 4.5-4 1.5L7 12.5z",
  bolt: "M9 2L4 9h4l-1 5 5-7H8z",
  noise: "M2.5 6.5v3h2L8 12.5v-9L4.5 6.5zM10.5 6a3 3 0 010 4M12.5 4a6 6 0 010 8",
  person: "M8 7.5a2.5 2.5 0 100-5 2.5 2.5 0 000 5zM3 13.5a5 4 0 0110 0",
  box: "M3.5 3.5h9v9h-9z",
  mark: "M8 2.5L13.5 8 8 13.5 2.5 8z",
  wall: "M2 3.5h12v9H2zM2 8h12M8 3.5V8M5 8v4.5M11 8v4.5",
  door: "M4 13.5V6.5a4 4 0 018 0v7zM9.5 9v.1",
  pencil: "M2.5 13.5l.8-3.3L11 2.5 13.5 5l-7.7 7.7z",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 9.5a1.5 1.5 0 100-3 1.5 1.5 0 000 3z",
  theme: "M13.5 9.6A5.8 5.8 0 116.4 2.5a4.7 4.7 0 007.1 7.1z",
  alert: "M8 2.5l6 11H2zM8 7v2.5M8 11.5v.1",
};

export type IconName = keyof typeof ICONS;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);
