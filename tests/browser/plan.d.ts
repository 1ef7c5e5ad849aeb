// The shape of a planning page's data, which src/planner/data.rs writes. A unit leaves out what it lacks.

/** The longest range of each band, with its mean damage. */
type Bands = [number, number | null][];
/** A bit for each 15 degrees, clockwise from dead astern. */
type Sectors = number;
/** The thrust that a plot may spend, and the part of it that may go on turning. */
type Allowance = [number, number];

interface Line {
  text: string;
  /** A line takes the place of others of its kind, unless a unit can have `many`. */
  kind: string;
  many?: boolean;
  /** The same line may be given again. */
  repeats?: boolean;
  /** The ship must hold its course and speed. */
  steady?: boolean;
  /** What a helm order gives this turn. */
  plot?: string;
  /** The guns that can fire under this order, if they are not the usual ones. */
  guns?: Gun[];
}

/** An order on a unit's menu. With `needs`, its text is finished by a tap. */
interface Offer extends Line {
  needs?: "enemy" | "squadron" | "friend" | "place";
  area?: { sectors: Sectors; reach: number };
}

interface Gun {
  name: string;
  /** With its number, if the ship has several of that name. */
  label: string;
  /** How far it can aim, if its ship's own stealth limits that. */
  sight?: number;
  /** The share of its full damage that it can expect, as its capacitor may charge. */
  share?: number;
  /** It shares a fire control only with guns that have the same text here. */
  control?: string;
  /** An index into the weapons. */
  weapon: number;
  /** When its ship coasts, and when it uses thrust. */
  sectors: [Sectors, Sectors];
}

interface Unit {
  name: string;
  /** Its name as an order must have it. */
  written: string;
  about: string;
  role: "own" | "friend" | "enemy" | "other";
  side?: number;
  kind: "ship" | "squadron" | "ordnance" | "rock" | "cloud";
  size?: "merchant" | "escort" | "cruiser" | "capital";
  at: Place;
  /** Both in degrees. */
  heading: number;
  facing: number;
  speed: number;
  drift: Place;
  /** None if it cannot be steered, or its thrust is not known. */
  limits?: { usual: Allowance; emergency: Allowance | null; spins: boolean };
  rolled?: true;
  /** Its arcs are turned 30 degrees clockwise. */
  beta?: true;
  /** The boxes left, and those that it was built with. */
  hull?: [number, number];
  radius?: number;
  fighters?: number;
  /** How far a squadron flies in a turn. */
  move?: number;
  aboard?: true;
  /** For an enemy, indexes into the profiles. Bit 0 of a place here is for dust, and each further bit for an area screen that the firer is inside. */
  profiles?: number[];
  /** Where the area screens round an enemy will be. */
  areaScreens?: Place[];
  dust?: true;
  guns?: Gun[];
  /** How many targets its fire controls can track. */
  controls?: number;
  lines?: Line[];
  offers?: Offer[];
  zone?: { area: Place[]; fastest: number };
}

interface Rules {
  vector: boolean;
  wholeMu: boolean;
  rolls: boolean;
  turnsTwice: boolean;
  /** Turning counts as using thrust, for fire astern. */
  turningBurns: boolean;
  /** Ships move before the guns next fire. */
  movesFirst: boolean;
  /** Dust spoils a shot through it, and not only one into or out of it. */
  dustBetween: boolean;
  /** How far an area screen reaches. */
  areaRange: number;
  /** Clockwise from the bow. */
  arcs: string[];
}

interface Plan {
  version: number;
  title: string;
  player: string;
  deadline: string | null;
  /** The ORDERS line. */
  header: string;
  address: string | null;
  subject: string;
  phase: "deploy" | "move" | "fire";
  rules: Rules;
  table: Place[];
  edged: boolean;
  sides: Livery[];
  neutral: Livery;
  zones: Zone[];
  weapons: { once: boolean; cone: number | null; bands: Bands }[];
  /** What each weapon does against one kind of enemy. */
  profiles: Bands[][];
  /** The player's own come first. */
  units: Unit[];
}
