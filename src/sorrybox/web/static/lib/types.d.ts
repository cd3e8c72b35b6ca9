// The server's JSON, as docs/http.md describes it.
import type { Color } from "../art/colors.js";
import type { Maze } from "../maze/geometry.js";

export type GameName = "shakin" | "ubuild";
export type Speed = "slow" | "normal" | "fast" | "instant";
export type Variant = "barricades" | "fast" | "two_sets";

/** A maze with the dice and Claw odds to play it with. */
export interface Design {
  maze: Maze;
  blue_die?: number[];
  red_die?: string[];
  claw_chance?: number;
}
export type Options = Required<Design> & Record<Variant, boolean>;

export interface Catalog {
  games: Record<GameName, { options: Options; colors: Record<number, Color[]> }>;
  bots: string[];
  limits: { name_length: number };
  shared: boolean;
}

export interface Seat {
  name: string;
  color: Color;
  colors: Color[];
  kind: "human" | "open" | "bot";
  bot: string | null;
  holder: number | null;
  present: boolean;
}

/** Both games' views in one; each game reads its own keys. */
export interface View {
  phase: "roll" | "take" | "play" | "grip" | "over";
  start: Record<string, number>;
  home: Record<string, number>;
  pawns: Record<string, Record<string, string>>;
  white: string[];
  tagged: Color[];
  frozen: Color[];
  first_turn: Color[];
  roll: { blue: number; red: string } | null;
  pips: number;
  red_played: boolean;
  claw: { color: Color; to: string } | null;
}

/** What it takes to draw an action; each kind has some of these keys. */
export interface Details {
  kind: "roll" | "take" | "move" | "wall" | "claw" | "held" | "dropped" | "end";
  action: string;
  seat: number;
  color: Color;
  dice: { face: string; color: Color; area: "start" | "home" }[];
  blue: string | number;
  red: string;
  slid_to: Color | null;
  pawn: string;
  from: string;
  to: string;
  cost: number;
  route: string[];
  hops: string[];
  bump: boolean;
  tags: boolean;
}

export interface Step extends Details {
  index: number;
  turn: number;
  text: string;
  view: View;
  version: number;
}

export interface Choices {
  moves: Details[];
  walls: Record<string, string[]>;
  claws: Details[];
  takes: Details[];
}

export interface Table {
  id: string;
  game: GameName;
  version: number;
  revision: number;
  status: "waiting" | "playing" | "over";
  player: number | null;
  winner: number | null;
  view: View;
  legal: string[];
  options: Options;
  settings: { claw: "chance" | "skill"; speed: Speed; hints: boolean; win_bar: boolean };
  seats: Seat[];
  watchers: number;
  turn: number;
  steps: number;
  events: Step[];
  choices: Choices;
  can_undo: boolean;
  dice: { commitment: string | null; seed: string | null };
  rematch: string | null;
}

export interface Summary extends Pick<Table, "id" | "game" | "seats" | "player" | "winner" | "turn"> {
  token: string;
  host: boolean;
  status: Table["status"] | "damaged";
  updated: number;
}

export interface DieCounts {
  die: "regular" | "blue" | "red" | "claw";
  throws: number;
  faces: { face: string | number; count: number; expected: number }[];
}

/** How a board talks back to the screen that holds it. */
export interface BoardHost {
  /** Plays an action. */
  act(action: string): void;
  /** Says why an action, or the start of one, is refused. */
  explain(action: string): void;
  /** Says what to do next. */
  instruct(text: string): void;
}

/** One game's drawing. It is told what happened and what may be chosen, and knows no rule. */
export interface Board {
  element: Element;
  /** The turn's dice, shown beside the buttons. */
  tray: HTMLElement;
  /** Shows a position at once, with traces of the steps that led to it. */
  draw(view: View, steps: Step[]): void;
  /** Animates a step from the position drawn. Dice that go on to travel wait for `landed` first. */
  play(step: Step, landed: () => Promise<void>): Promise<void>;
  /** Lets the player pick among choices; null locks the board. */
  offer(choices: Choices | null): void;
  /** Marks actions as advice, until the next draw. */
  suggest(actions: Details[]): void;
  /** Moves the keyboard's focus to a choice, and says whether there is one. */
  focus(): boolean;
  /** Handles a shortcut key, and says whether it was one. */
  press(key: string): boolean;
}
