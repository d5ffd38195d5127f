/** The most characters that one file in each folder of `engine/` may have. Agents read all but the locales. */
const BUDGETS: Record<string, number> = { lessons: 12_000, skills: 6000, roles: 4000, steps: 8000, locales: 30_000 };

/** `file` is a path such as `engine/lessons/planning.md`. Gives the problem, if there is one. */
export function overBudget(file: string, content: string): string | undefined {
  const budget = BUDGETS[file.split('/')[1] ?? ''];
  if (budget === undefined) return 'is in a folder that has no size budget';
  return content.length > budget ? `has ${content.length} characters, and its budget is ${budget}` : undefined;
}
