import * as z from 'zod';

export const tms = z.looseObject({ kind: z.string() });
