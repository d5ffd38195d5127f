import type { Task } from '../model/task.ts';
import type { Project } from '../profile/project.ts';

/** The mode that `tracker.modes` gives to the task's status, or else to one of its labels. */
export function modeOf(task: Task, { profile }: Project): 'full' | 'automation' | 'smoke' | undefined {
  if (profile.tracker === 'none') return undefined;
  const modes = new Map(Object.entries(profile.tracker.modes).map(([name, mode]) => [name.toLowerCase(), mode]));
  return [task.status ?? '', ...(task.labels ?? [])].map((name) => modes.get(name.toLowerCase())).find(Boolean);
}
