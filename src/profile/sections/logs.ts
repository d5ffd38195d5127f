import * as z from 'zod';

export const logs = z.looseObject({ kind: z.string() });
