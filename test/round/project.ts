import { onTestFinished } from 'vitest';
import { notesProject } from './notes-app.ts';

/** The notes project, closed when the test ends. */
export async function project(options = {}) {
  const made = await notesProject(options);
  onTestFinished(made.close);
  return made;
}

/** The same with a round open. `app` is laid over the application's behaviour first. */
export async function started(app = {}, options = {}) {
  const made = await project(options);
  Object.assign(made.app, app);
  return { ...made, start: await made.qa(['start', 'task.md']) };
}
