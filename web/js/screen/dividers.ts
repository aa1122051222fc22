// Moves the workbench's dividers, by pointer and by key. Each sets the share of the pane before it, as a custom
// property that workbench.css reads. A double click, or Enter, gives the choice back to the styles.

const LEAST_PERCENT = 15;
const MOST_PERCENT = 85;
const PERCENT_A_KEY = 3;

/** What differs between a divider that moves sideways and one that moves up and down. */
interface Axis {
  property: string;
  keys: Record<string, number>;
  start: "left" | "top";
  size: "width" | "height";
  pointer: "clientX" | "clientY";
}

const SIDEWAYS: Axis = {
  property: "--code-width",
  keys: { ArrowLeft: -1, ArrowRight: 1 },
  start: "left",
  size: "width",
  pointer: "clientX",
};
const UP_AND_DOWN: Axis = {
  property: "--code-height",
  keys: { ArrowUp: -1, ArrowDown: 1 },
  start: "top",
  size: "height",
  pointer: "clientY",
};

const axisOf = (divider: Element): Axis =>
  divider.getAttribute("aria-orientation") === "vertical" ? SIDEWAYS : UP_AND_DOWN;

/** How far along the divider's parent a place in the window is, in percent. */
function percentAt(divider: Element, place: number): number {
  const { start, size } = axisOf(divider);
  const whole = (divider.parentElement ?? divider).getBoundingClientRect();
  return (100 * (place - whole[start])) / whole[size];
}

const percentNow = (divider: Element): number =>
  percentAt(divider, divider.getBoundingClientRect()[axisOf(divider).start]);

function announce(divider: Element): void {
  divider.setAttribute("aria-valuenow", `${Math.round(percentNow(divider))}`);
}

function move(divider: Element, percent: number | undefined): void {
  const share = percent === undefined ? "" : `${Math.min(Math.max(percent, LEAST_PERCENT), MOST_PERCENT)}%`;
  document.documentElement.style.setProperty(axisOf(divider).property, share);
  announce(divider);
}

function onDivider<Type extends keyof DocumentEventMap>(
  type: Type,
  handle: (divider: Element, event: DocumentEventMap[Type]) => void,
): void {
  document.addEventListener(type, (event) => {
    if (event.target instanceof Element && event.target.matches(".divider")) handle(event.target, event);
  });
}

onDivider("pointerdown", (divider, event) => divider.setPointerCapture(event.pointerId));
// A drag neither selects text nor takes the arrow keys from the run.
onDivider("mousedown", (_, event) => event.preventDefault());
onDivider("pointermove", (divider, event) => {
  if (divider.hasPointerCapture(event.pointerId))
    move(divider, percentAt(divider, event[axisOf(divider).pointer]));
});
onDivider("dblclick", (divider) => move(divider, undefined));
onDivider("focusin", announce);
onDivider("keydown", (divider, event) => {
  const direction = axisOf(divider).keys[event.key];
  if (!direction && event.key !== "Enter") return;
  event.preventDefault();
  move(divider, direction && percentNow(divider) + direction * PERCENT_A_KEY);
});
