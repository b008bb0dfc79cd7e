/** One thing that a banner lets the person switch on or off. */
interface Switch {
  id: string;
  title: string;
  /** What the site calls its purpose. Leeway reads these and the description. */
  names: string[];
  description: string;
  /** The site does not let anyone refuse it. */
  required: boolean;
  /** What the site has stored for it, or null if nobody has chosen yet. */
  stored: boolean | null;
}

/**
 * Drives one consent library. The browser copies each function into the page by its source text,
 * so none may use anything from outside itself.
 */
interface Adapter {
  /** The banner's switches, or null if the library is absent or out of reach. */
  read(): Switch[] | null;
  /** Stores these choices, by id, and closes the banner. */
  write(choices: Record<string, boolean>): void;
  /** Brings the banner back. */
  show(): void;
}

/** What became of a frame's banner. It lives in that frame's memory, and goes with the page. */
interface Outcome {
  message: string;
  /** The person should look at it. */
  warning?: boolean;
  /** Why each switch was set as it was, by id. Only a choice that was stored has these. */
  reasons?: Record<string, string>;
}

type Frame = chrome.scripting.InjectionTarget;

// The libraries' own objects, in the page's world.
declare var klaro: any, orejime: any, tarteaucitron: any;
// The content script's state, in the extension's isolated world.
declare var leewayOutcome: Outcome | undefined;
/** The person has clicked somewhere in this frame. */
declare var leewayClicked: boolean | undefined;
/** The person has clicked in a banner that has an adapter. */
declare var leewayByHand: boolean | undefined;
/** Holds the marks on a policy's sentences. */
declare var leewayMarks: Element | undefined;

/** One thing that Leeway has to say about a policy. */
interface Point {
  title: string;
  quotes: string[];
  notes: string[];
}

/** Leeway's verdict on a site's policy. */
interface Report {
  verdict: "accept" | "ask" | "reject";
  summary: string;
  findings: Point[];
  worse: Point[];
  /** How many more points the full page has. */
  more: number;
  question: (Point & { id: string }) | null;
  /** The sentences to mark. */
  marks: string[];
  kept: boolean;
  changed: boolean;
  has_page: boolean;
}
