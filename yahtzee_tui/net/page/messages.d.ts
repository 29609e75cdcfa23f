// What the server sends a page. It is made in page_words.py, page_people.py and page_game.py.

export type Request = { type: string; [field: string]: unknown };
export type Send = (request: Request) => void;
export type Choices = [value: string, label: string][];

/** What does not depend on a table. */
export interface Words {
  language: string;
  labels: Record<string, string>;
  dice: string[];
  levels: Choices;
  rule_sets: Choices;
  series: Choices;
}

export interface Farewell {
  reason: string;
  text: string;
  retry: boolean;
}

/** A button. Without a request it only says why there is nothing to do. */
export interface Action {
  label: string;
  request: Request | null;
  question: string;
}

export interface Person {
  name: string;
  note: string;
  absence: string;
  actions: Action[];
}

export interface Box {
  box: string;
  label: string;
  how: string;
  upper: boolean;
}

export interface Rules {
  key: string;
  name: string;
  summary: string;
  five_alike: string;
  boxes: Box[];
  upper_bonus: number;
  upper_target: number;
  upper_rule: string;
  yahtzee_bonus: number;
}

export interface Card {
  filled: Partial<Record<string, number>>;
  upper_sum: number;
  upper_bonus: number;
  bonus_lost: boolean;
  yahtzee_bonus: number;
  total: number;
}

export interface Turn {
  seat: number;
  mine: boolean;
  round: string;
  who: string;
  roll: string;
  spoken: string;
  rolls_made: number;
  /** A face is 0 before the first roll. */
  dice: number[];
  held: number[];
  can_hold: boolean;
  offers: Partial<Record<string, number>>;
  hint: string;
  /** What to ask before a box is crossed out, as a stray tap would do it. */
  before_zero: string;
  /** Why five alike may go only where they may, and their bonus. */
  note: string;
  button: Action;
}

export interface Results {
  outcome: string;
  places: (number | null)[];
  has_review: boolean;
  /** Empty until the coach has worked them out. */
  reviews: { par: number; luck: number; mistakes: number }[];
}

/** Lists are by seat. In the lobby there is neither a turn nor results. */
export interface State {
  step: number;
  rules: Rules;
  best_of: number | null;
  warning: string;
  you: { name: string; seat: number | null; host: boolean; can_add: boolean; hint: string };
  players: Person[];
  watchers: Person[];
  cards: Card[];
  chances: Partial<Record<number, { percent: number; text: string }>>;
  series: { text: string; wins: { count: number; text: string }[] } | null;
  last_entry: string;
  /** What the player on turn needs in the last round, or that they are catching up. */
  stakes: string;
  can_undo: boolean;
  turn: Turn | null;
  results: Results | null;
}
