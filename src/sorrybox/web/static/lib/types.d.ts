// The service's shapes, which `npm run types` generates from its Python classes, and the page's own.
import type { Layout } from "../ubuild/layout.js";
import type * as Service from "./service.js";
import type { Choices } from "./service.js";

export type * from "./service.js";

export type Table = Service.Watched;
export type Seat = Service.SeatNow;
/** The service's Event, by a name that the DOM doesn't use. */
export type Step = Service.Event;
export type View = Table["view"];
export type Details = Step["details"];
export type Options = Table["options"];
export type GameName = Table["game"];
export type Color = Seat["color"];
export type Speed = Table["settings"]["speed"];
export type GameWish = Omit<Service.NewTable, "token">;
export type SeatCall = Service.Me["may"][number][number];
export type Variant = keyof Pick<Service.UBuildOptions, "barricades" | "fast" | "two_sets">;

/** A maze with the dice and Claw odds to play it with. */
export type Design = Pick<Service.Draft, "maze"> & Partial<Service.Draft>;

/** What a page is told of a table that it watches. */
export type News =
  { table: string; changes: Partial<Table>; events: Step[] } | { table: string; gone: Service.Refusal };

/** How a board talks back to the screen that holds it. */
export interface BoardHost {
  /** Plays an action. */
  act(action: string): void;
  /** Says why an action, or the start of one, is refused. */
  explain(action: string): void;
  /** Says what to do next. */
  instruct(text: string): void;
  /** Whether someone at this device plays a seat. Nobody does in a replay. */
  plays?(seat: number): boolean;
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
  /** Shows what stands in the way of a gesture. */
  refuse?(refusal: Service.Refusal): void;
  /** Marks actions as advice, until the next draw. A maze puts any other `marks` under them. */
  suggest(actions: Details[], marks?: (layout: Layout, view: Service.UBuildView) => Element): void;
  /** Moves the keyboard's focus to a choice, and says whether there is one. */
  focus(): boolean;
  /** Handles a shortcut key, and says whether it was one. */
  press?(key: string): boolean;
}
