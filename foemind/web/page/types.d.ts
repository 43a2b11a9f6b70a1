// What the server sends: see docs/http.md.

export interface GridBoard {
  kind: "grid";
  columns: number;
  rows: number;
  terrain: string[][];
  heights: number[][];
  walls: string[][];
  doors: { between: string[]; open: boolean }[];
  exits: string[];
  levels: { name: string; places: string[] }[];
  windows: string[][];
  unsure: string[][];
  lit: string[];
  pillars: string[];
  picture: string;
}

export interface SpotsBoard {
  kind: "spots";
  spots: string[];
  named: string[];
  distances: string[][];
}

export type Board = GridBoard | SpotsBoard;

export interface Action {
  name: string;
  reach: number;
  shape: string;
  extent: number;
}

export interface Unit {
  id: string;
  name: string;
  creature: string;
  side: string;
  group: string;
  at: string;
  x: number;
  y: number;
  width: number;
  altitude: number;
  level: string;
  hp: number;
  max_hp: number;
  out: string;
  conditions: string[];
  stores: Record<string, number>;
  speed: number;
  fly: number;
  actions: Action[];
  reminders: string[];
}

export interface View {
  id: string;
  name: string;
  ruleset: string;
  mode: "gm" | "solo";
  version: number;
  can_undo: boolean;
  can_redo: boolean;
  round: number;
  result: string | null;
  ending: string | null;
  turn: { side: string; group: string; ready: string[] } | null;
  conditions: string[];
  terrains: string[];
  groups: { name: string; side: string; broken: boolean }[];
  log: string[];
  board: Board;
  units: Unit[];
  panels: Record<string, any>;
}

export interface Order {
  unit: string;
  path: string[];
  back?: string[];
  targets?: string[];
  action?: string | null;
  /** By default, its position in the list. */
  number?: number;
}

export interface Handlers {
  onPlace?(place: string): unknown;
  onUnit?(id: string): unknown;
  /** The token stays where it was dropped until what this returns has settled. */
  onDrop?(id: string, place: string): unknown;
  /** With this, a drag over the ground paints and does not pan. */
  onStroke?(places: string[]): unknown;
  onDoor?(between: string[]): unknown;
  onPortals?(between: string[][], as: "window" | "door"): unknown;
  onBand?(spots: string[], band: string): unknown;
  onHover?(id: string | null, place: string | null): unknown;
}

/** All that a map shows. */
export interface Picture {
  units: Unit[];
  ready: string[];
  selected: string | null;
  orders: Order[];
  lights: Map<string, string[]>;
}

export interface Panel {
  mount(element: HTMLElement): unknown;
  render(view: View): unknown;
}
