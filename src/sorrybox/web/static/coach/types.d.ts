// The coach's JSON, as docs/coach.md describes it.
import type { Color } from "../art/colors.js";
import type { Details } from "../lib/types.js";

export interface Advice {
  actions: Details[];
  what: string;
  why: string;
}

export interface Moment {
  kind: "luck" | "mistake";
  turn: number;
  step: number;
  seat: number;
  change: number;
  title: string;
  text: string;
  advice: Advice | null;
}

export interface Review {
  verdict: string;
  players: {
    name: string;
    color: Color;
    start: number;
    luck: number;
    thrown_away: number;
    gifts: number;
    result: number;
  }[];
  turns: { turn: number; step: number; chances: number[] }[];
  turning_points: Moment[];
  mistakes: Moment[];
}
