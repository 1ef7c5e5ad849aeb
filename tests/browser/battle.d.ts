// The shape of battle.js, which src/replay/data.rs writes for each site.

type Style = "beam" | "bolt" | "tracer" | "warhead" | "impact";

interface Boxes {
  max: number;
  left: number;
}

interface Ship {
  mass: number | null;
  thrust: number | null;
  hull: Boxes | null;
  /** The battles that it came through before this one, and its damage log from them. */
  battles: {
    game: string;
    turns: number;
    result: string;
    damage_dealt: number;
    damage_taken: number;
  }[];
  log: string[];
}

/** A unit at the end of a turn. What the viewer does not know is null. */
interface Unit {
  number: number;
  name: string;
  class: string;
  captain: string | null;
  /** Its size, while it is not identified. */
  bogey: string | null;
  /** An index into the status displays. */
  display: number | null;
  /** An index into the sides. */
  side: number | null;
  kind: "ship" | "squadron" | "missile" | "salvo" | "mine" | "planet" | "asteroid" | "cloud";
  status: string;
  /** An index into the sprites. */
  sprite: number;
  at: Place;
  trail: Place[];
  /** In degrees. */
  facing: number;
  /** In clock points. */
  course: number;
  speed: number;
  /** Only terrain has one. */
  radius: number | null;
  fighters: number | null;
  ship: Ship | null;
  sheet: string;
}

/** All of one unit's fire of one style at another, both by number. */
interface Volley {
  by: number;
  at: number;
  style: Style;
  /** Fired before the move. */
  early: boolean;
  shots: number;
  hits: number;
  points: number;
}

interface Turn {
  number: number;
  anchor: string;
  heading: string;
  /** Its lower left and upper right corners. */
  table: Place[];
  /** Whether leaving the table is leaving the game. */
  edged: boolean;
  vector: boolean;
  zones: Zone[];
  units: Unit[];
  volleys: Volley[];
}

declare const BATTLE: {
  sides: Livery[];
  neutral: Livery;
  sprites: { file: string; width: number; height: number }[];
  displays: { file: string; words: string }[];
  turns: Turn[];
};
