/**
 * The body of a call or a reply over HTTP: a line of JSON, then the bytes of each `Uint8Array` in the value.
 * Base64 would push a large state file past the longest string that JavaScript can hold.
 */

const BYTES = '\u0000bytes';
const LINE_FEED = 0x0a;

export function toWire(value: unknown): Uint8Array<ArrayBuffer> {
  const attachments: Uint8Array[] = [];
  let attached = 0;
  function detach(this: Record<string, unknown>, key: string, item: unknown): unknown {
    // By now `item` is what a Buffer's toJSON made of it.
    const bytes = this[key];
    if (!(bytes instanceof Uint8Array)) return item;
    attachments.push(bytes);
    attached += bytes.length;
    return { [BYTES]: [attached - bytes.length, attached] };
  }

  const head = new TextEncoder().encode(`${JSON.stringify({ value }, detach)}\n`);
  const body = new Uint8Array(head.length + attached);
  let offset = 0;
  for (const part of [head, ...attachments]) {
    body.set(part, offset);
    offset += part.length;
  }
  return body;
}

/** Like `JSON.parse`, it takes the caller's word for the type. */
export function fromWire<Value = unknown>(body: Uint8Array): Value {
  const lineEnd = body.indexOf(LINE_FEED);
  const json = new TextDecoder().decode(lineEnd < 0 ? body : body.subarray(0, lineEnd));
  const attachments = body.subarray(lineEnd + 1);
  const revive = (_key: string, item: unknown): unknown => {
    const range = typeof item === 'object' && item !== null && BYTES in item && item[BYTES];
    return Array.isArray(range) ? new Uint8Array(attachments.subarray(range[0], range[1])) : item;
  };
  // A reviver makes parsing several times slower, and most bodies have no bytes.
  return JSON.parse(json, json.includes(JSON.stringify(BYTES)) ? revive : undefined).value;
}
