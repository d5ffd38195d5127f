/** A lesson that code applies. A bug in the application is never one. */
export type Quirk = { date: string; why: string } & (
  | { kind: 'server'; start?: string; ready?: string }
  | { kind: 'port'; port: number }
  | { kind: 'timing'; on: string; within: string }
  | { kind: 'auth'; headers: Record<string, string> }
  | { kind: 'noise'; text: string }
  | { kind: 'retry'; on: string; status: number[]; times: number }
  | { kind: 'tool'; dismiss: string }
);
