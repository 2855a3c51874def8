// The shapes of bayes_core.labs.protocol, and of the data that the build puts in a page.

type Texts = Record<string, string>;

interface LabSpec {
  id: string;
  kind: string;
  options: Texts;
  live: string[];
}

interface LabPosition {
  link: Texts;
  work: Texts;
  drafts: Texts;
  typed?: Texts;
  unit?: string;
}

interface LabEvent {
  control?: string;
  text?: string;
  slid?: boolean;
  held?: boolean;
  action?: string;
  link?: Texts;
}

interface LabReply {
  position: LabPosition;
  html: string;
  live: Texts;
  groups?: Texts;
  summary: string;
  problems: string[];
}

interface LabData {
  spec: LabSpec;
  authored: Texts;
  /** Fields that are only another way to set some other field, or whose value is a secret. */
  shortcuts: string[];
  cache: string;
}

interface PageData {
  root: string;
  page: string;
  /** A translation's folder, such as `es/`. */
  edition?: string;
  /** The folders of all the translations. */
  editions?: string[];
  review: string;
  runtime: ConstructorParameters<typeof import("./python.js").Python>[0];
  labs: LabData[];
  /** The HTML of each definition, by the address that its term links to. */
  terms: Texts;
}

/** What has moved in the site, as one page knows it. A place is a page's name and an id. */
interface Moves {
  root: string;
  page: string;
  /** Where a link goes that names nothing: this page, unless it is a redirect. */
  home: string;
  /** The labs that a link to this page finds at `home`. */
  stayed: string[];
  /** New places, by `PAGE#ID`. `PAGE#` is a page that was renamed. */
  labs: Record<string, [string, string]>;
  sections: Record<string, [string, string]>;
  /** Each page's path from the root, and its title. */
  pages: Record<string, [string, string]>;
}

interface Page {
  data: PageData;
  root: URL;
  python: import("./python.js").Python;
  labs: import("./lab/lab.js").Lab[];
}

interface Window {
  /** Controls used before the modules loaded, oldest first. */
  earlyInput?: HTMLElement[];
  /** The files of first moves that have been asked for, by address. */
  movesAsked?: Record<string, Promise<Blob | undefined>>;
}

/** offline.json. A newer worker reads the one that an older worker stored, so only add to it. */
interface SiteList {
  version: string;
  /** The size of offline.bin. */
  originals: number;
  /** By path from the root. `at` is where the file starts in offline.bin, once that is unpacked. */
  files: Record<string, { hash: string; size: number; type: string; at?: number }>;
}

interface SavingProblem {
  kind: "unreachable" | "stalled" | "missing" | "different" | "full" | "refused";
  file?: string;
  status?: number;
}

/** What the service worker tells a page. The two may be of different deploys, so only add to it. */
interface SavingReport {
  root: string;
  wanted: boolean;
  /** The whole copy's version, if there is one. */
  saved?: string;
  /** The version that this page is served from. */
  yours?: string;
  progress?: { done: number; total: number };
  problem?: SavingProblem;
}

// TypeScript's library for workers cannot be loaded beside the one for pages. This is the part in use.

interface LastingEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface WorkerClient {
  id: string;
  url: string;
  postMessage(message: SavingReport): void;
}

interface WorkerFetchEvent extends LastingEvent {
  request: Request;
  clientId: string;
  resultingClientId: string;
  respondWith(response: Promise<Response>): void;
}

interface ServiceWorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options?: { includeUncontrolled: boolean }): Promise<WorkerClient[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: LastingEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: WorkerFetchEvent) => void): void;
  addEventListener(type: "message", listener: (event: LastingEvent & { source: WorkerClient }) => void): void;
}
