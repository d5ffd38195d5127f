import * as z from 'zod';
import type { Service } from '../support/service/client.ts';
import { ServiceError } from '../support/service/error.ts';

const errorsShape = z.object({ errors: z.array(z.object({ message: z.string() })).min(1) });

function explained(message: string, mayHaveActed: boolean): ServiceError {
  if (/not found/i.test(message)) {
    return new ServiceError('not-found', message, 'Check the key, and that the token may see it.');
  }
  if (/authenticat|forbidden/i.test(message)) {
    return new ServiceError('unauthorized', message, 'Check the token that `tracker.token` names.');
  }
  return new ServiceError('rejected', message, 'Check `tracker` in .qa/profile.yaml.', mayHaveActed);
}

/** Sends Linear a query or a mutation. Its errors come with status 400, or with 200 beside partial data. */
export const graphql =
  (api: Service) =>
  async <T>(query: string, variables: object, shape: z.ZodType<T>): Promise<T> => {
    const send = query.startsWith('mutation') ? 'write' : 'read';
    const replyShape = z.union([errorsShape, z.object({ data: shape })]);
    const reply = await api[send]('/graphql', replyShape, { query, variables }).catch((error: unknown) => {
      throw error instanceof ServiceError && error.failure === 'rejected' ? explained(error.message, false) : error;
    });
    if ('errors' in reply) throw explained(`Linear: ${reply.errors.map(({ message }) => message).join('; ')}`, true);
    return reply.data as T;
  };
