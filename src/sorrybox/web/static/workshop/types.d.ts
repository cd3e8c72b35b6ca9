// What the routes under /api/workshop/ answer. docs/workshop.md describes a report.
import type { Color } from "../art/colors.js";
import type { Design } from "../lib/types.js";
import type { Maze } from "../maze/geometry.js";

/** A maze, playable or not, with its dice. */
export type Draft = Required<Design>;
export type Dice = Omit<Draft, "maze">;

export interface Kit {
  shelf: Maze[];
  dice: Dice;
  sizes: number[];
  red_faces: string[];
  limits: { faces: number; pips: number; name: number };
  page: { url: string; reachable: boolean };
}

export interface Problem {
  message: string;
  squares: string[];
  slots: string[];
}
export type Routes = Partial<Record<Color, string[] | null>>;
export type Traffic = Partial<Record<Color, Record<string, number>>>;

export interface Review {
  problems: Problem[];
  warnings: string[];
  routes: Routes;
  file: string | null;
}

export interface Rate {
  rate: number;
  low: number;
  high: number;
}

export interface Report {
  games: number;
  capped: number;
  max_turns: number;
  fair_share: number;
  tolerance: number;
  colors: Partial<Record<Color, Rate>>;
  first_player: Rate;
  rounds: { short: number; usual: number; long: number } | null;
  routes: Routes;
  traffic: Traffic;
  rating: "fair" | "uneven" | "unfair" | "endless" | "unsure";
  verdict: string;
}

export interface Mending {
  summary: string;
  moves: { from: string; to: string }[];
  maze: Maze;
  before: Report;
  after: Report;
}

export interface JobState<Result> {
  done: boolean;
  progress: number;
  result: Result;
}
