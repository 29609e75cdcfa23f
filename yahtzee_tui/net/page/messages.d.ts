// What the server sends: the structs of `views/`, as `page_parts.py` and `page_queries.py` name them.

export type Action = { type: string; [field: string]: unknown };
export type Query = Action;
export type Place = [seat: number, box: string];

export interface Button {
  label: string;
  action?: Action;
  question?: string;
  field?: "name" | "points" | "code";
  choices?: Button[];
  chosen?: boolean;
}

export interface Parts extends Game {
  loss: string;
  panel: Panel;
  notices: { text: string; buttons: Button[]; urgent: boolean; code: string }[];
  rules: string;
  news: { title: string; stakes: string; entries: { number: number; text: string }[] } | null;
  rolls: number;
  target: number;
  played: number;
  turn: Turn | null;
  questions: Partial<Record<string, Button>>;
  weighing: string;
}

export interface Game {
  game: string;
  players: Contestant[];
  card: Scorecard | null;
  results: Results | null;
}

export interface Person {
  id: string;
  name: string;
  tag: string;
  colour: number;
  mine: boolean;
}

export interface Seat extends Person {
  playing: boolean;
  note: string;
  absent: boolean;
  buttons: Button[];
}

export interface Contestant extends Person {
  short: string;
  total: number;
  on_turn: boolean;
  absence: string;
}

export interface Panel {
  seats: Seat[];
  additions: Button[];
  rules: string;
  can_choose_rules: boolean;
  settings: { label: string; value: string; choices: Button[] }[];
  start: Button | null;
  endings: Button[];
  access: Button[];
  status: string;
}

export interface Turn {
  seat: number;
  mine: boolean;
  round: string;
  call: string;
  roll: string;
  rolls_made: number;
  dice: number[];
  held: number[];
  real_dice: boolean;
  can_hold: boolean;
  points: Partial<Record<string, number>>;
  prompt: string;
  note: string;
  main: Button;
  undo: Button | null;
  tip: Button | null;
}

export interface Scorecard {
  rows: Row[];
  columns: { cells: Cell[]; writable: string[]; correctable: string[] }[];
}

export type Row = { kind: string; label: string; how: string; box: string | null; upper: boolean };
export type Cell = { text?: string; tone?: string; meaning?: string };

export interface Results {
  outcome: string;
  placings: { seat: number; place: string; winner: boolean; caveat: string; tally: string }[];
  series: string;
  closing: string;
  again: Button | null;
  undo: Button | null;
  review: Button | null;
}

/** By code, for the front page. Null for a table that is gone. */
export type Summaries = Record<string, { names: string; status: string; mine: boolean } | null>;

/** To the queries, by their type. */
export interface Answers {
  invitation: { url: string; size: number; path: string };
  rules: [title: string, offers: [Button, summary: string][]][];
  help: { name: string; summary: string; sections: HelpSection[] };
  lessons: { note: string; rules: { rule: string; example: string; worth: string }[] };
  history: {
    tally: { name: string; colour: number; figures: string }[];
    games: { uid: string; heading: string; scores: string }[];
  };
  earlier: Game;
  entry: { view: Entry; moved: Button | null };
  chances: Partial<Record<number, number>>;
  tip: { line: string; dice: number[]; box: string | null; more: string[] };
  review: Review;
}

export interface HelpSection {
  title: string;
  boxes: { label: string; english: string; scores: string; dice: number[]; points: number }[];
  paragraphs: string[];
}

export interface Entry {
  name: string;
  label: string;
  problem: string;
  values: Button[];
  five_alike: Button[];
  boxes: Record<string, string>;
  seats: Record<string, string>;
  erase: Button | null;
}

export interface Review {
  outcome: string;
  seats: { name: string; headline: string; sum: string; strength: string; steps: Step[] }[];
  legend: string;
  chances: (number | null)[][];
  turning_points: { turn: number; seat: number; text: string }[];
}

export interface Step {
  moment: string;
  dice: number[];
  kept: number[];
  facts: [string, string][];
  verdict: string;
  tone: string;
  why: string;
}
