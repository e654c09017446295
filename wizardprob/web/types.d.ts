// What the scripts share. The Python side is views/kit/messages.py and state/store.py.

interface Settings {
  lang: string;
  firstLang: string;
  switchable: boolean;
  epoch: number;
  era: string; // an input counts only in the era of the picture that it was made on
  basis: string; // a digest of the state
  host: string; // in a room, the id of the server's memory of inputs
  isOpened: boolean;
  isRestorable: boolean;
  name: string;
  place: string;
  turningActions: string[];
  linkKey: string;
  kinds: string[];
  draftScope: string;
  followsTyping: boolean;
  followsDrafts: boolean;
  pauseMinutes: number;
  texts: Record<string, string>;
}

interface Entry {
  kind: string;
  id: string;
  time: number;
  data?: unknown;
  format?: number;
  revision?: string;
  until?: number | null;
  deleted?: number | null;
  is_copy?: boolean;
  age?: number; // the storage's age when this was written
}

interface KeptScreen {
  data: any;
  basis?: string;
}

type Draft = { typed: string; given: string };

interface KeptEarlyText {
  kind: string;
  id: string;
  time: number;
  data: Record<string, Draft>;
}

// A tap or an entry that waits for its answer.
interface Input {
  message: Message;
  seq: number;
  time: number;
  used: string[]; // the fields of the form that it submits
  firstHost: string;
  isPrivate: boolean;
  canRepeat: boolean;
  repeats: number;
}

type Change = { number: number; kind: string; id: string } & (
  | { do: "put"; entry: Entry; writer: string; base: string }
  | { do: "mark"; deleted: number | null }
  | { do: "remove"; base: string }
);

interface Picture {
  html: string;
  settings: Settings;
  keep: { screen: string; store: string; changes: Change[]; last: number };
  answered: Record<string, number>;
}

type Message = { do: string } & Record<string, any>;
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Bytes = ArrayBuffer | DataView<ArrayBuffer> | Uint8Array<ArrayBuffer>;

// "starting" is a Python that will answer later; "offline" a connection that may come back.
type Connection = "connected" | "starting" | "offline" | "gone" | "dead";

// How a host carries one panel's messages.
interface Transport {
  scope: string; // separates the storage of those who share an origin
  page: string; // the same after a reload
  version: string;
  isInRoom: boolean;
  send(message: Message, buffers?: ArrayBuffer[]): void;
  plotly(): Promise<string>; // the address of plotly.js
}

// What views/words.py says about one language.
interface Words {
  lang: string;
  terms: GlossaryTerm[];
  speech: Speech;
  texts: Record<string, string>;
}

interface GlossaryTerm {
  name: string;
  meaning: string;
  example: string;
  forms: string[];
  bold: string[]; // forms that count only in bold
}

// locale/CODE/speech.json. In a pattern, {0} and {1} stand for the parts.
type Speech = Record<"decimalMark" | "point" | "opening" | "closing" | "factorial", string> &
  Record<"function" | "fraction" | "binomial" | "root" | "bar" | "onePart", string> & {
    signs: Record<string, string>;
    parts: Record<string, string[]>; // by a denominator, its name for one and for several
  };

interface Shared {
  words: Map<string, Words>; // by language
  followsWords?: boolean;
  explained?: { button: HTMLElement; place: string };
  reading?: { scope: Element; stop(): void };
  styles: Set<string>;
  unanswered: Map<string, object>; // by a panel's place, who keeps its inputs
  repeating: { time: number; send(): void }[];
  plotly?: Promise<any>;
  wakeLock?: Promise<any>;
  audio?: AudioContext;
}

interface Window {
  Plotly?: any;
  wizardprobPage?: any;
  wizardprobScripts?: Record<string, Promise<object>>;
}

// What page.js and a host say to each other. `page` counts the pages that one tab has opened.
type Envelope = { page: number } & Record<string, any>;

interface Host {
  scope: string;
  connection: Connection;
  send(envelope: Envelope, buffers?: ArrayBuffer[]): void;
  plotly(): Promise<string>;
}

// An archive that loads when Python first imports one of its modules.
interface Library {
  file: string;
  modules: string[];
  place: "package" | "folder" | "zip";
  needs: string[];
}

// What a site consists of. The build writes it in front of site.js, worker.js and offline.js.
declare const SITE: {
  version: string;
  assets: Record<string, string>; // a file's path below the site's root, by its name
  sizes: Record<string, number>; // by path
  libraries: Record<string, Library>;
  pages: Record<string, string[]>; // the names of the libraries that opening a page takes
  lateFiles: string[]; // the libraries' paths
  lockInfo: object; // what Pyodide wants to know of itself
  hashes: Record<string, string>; // SHA-256 by path: none for a page, which some hosts add to
};

/** xz-decompress, which hosts/browser/site.py puts before the worker's script. */
declare const XzReadableStream: new (packed: ReadableStream) => ReadableStream;
