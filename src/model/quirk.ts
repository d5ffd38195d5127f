/** A lesson that code applies. A bug in the application is never one. */
export type Quirk = { date: string; why: string } & (
  | {
      kind: 'server';
      /** Replaces the environment's `start` command. */
      start?: string;
      /** A path that answers below 400 only once the application can be used. */
      ready?: string;
    }
  /** Replaces the port of an environment on this machine. */
  | { kind: 'port'; port: number }
  /** A step whose source line contains `on` waits this long, unless it has a `within` of its own. */
  | { kind: 'timing'; on: string; within: string }
  /** Sent with every request to the environment's origins. A value may hold `{{secret.NAME}}`. */
  | { kind: 'auth'; headers: Record<string, string> }
  /** Console errors, page exceptions and failed requests whose text contains this need no explanation. */
  | { kind: 'noise'; text: string }
  /** `on` is `METHOD PATH`, as in `sends`. A reply with one of these statuses is asked for again. */
  | { kind: 'retry'; on: string; status: number[]; times: number }
  /** The target of a control, such as a cookie banner's button, that is clicked whenever it shows. */
  | { kind: 'tool'; dismiss: string }
);
