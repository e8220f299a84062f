import type { MethodName, Methods } from '../../shared/api';
import type { RequestOf, ResultOf } from '../../shared/api/method';
import { transport } from '../transport';

export async function call<Name extends MethodName>(
  name: Name,
  request: RequestOf<Methods[Name]>,
): Promise<ResultOf<Methods[Name]>> {
  const reply = await transport.call(name, request);
  if (!reply.ok) throw new Error(reply.message);
  return reply.result;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
