import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isObject, type Value, type ValueObject } from '../model/value';
import { withField } from './fields';
import { LAST_APPLIED, lastAppliedOf } from './merge';

/** Fields that may hold passwords, tokens or files. */
const SECRET_FIELDS = new Set([
  'protectedSettings',
  'kubeadmConfigSpec',
  'variables',
  'patches',
  'httpProxy',
  'httpsProxy',
]);
const HIDDEN = '(hidden value ';
/** Enough to tell that a value changed, and too short to confirm a guess at it. */
const FINGERPRINT_DIGITS = 5;

function sortKeys(_key: string, value: Value): Value {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

function fingerprint(value: Value): string {
  const digest = bytesToHex(sha256(utf8ToBytes(JSON.stringify(value, sortKeys))));
  return `${HIDDEN}${digest.slice(0, FINGERPRINT_DIGITS)})`;
}

function hideIn(value: Value): Value {
  if (Array.isArray(value)) return value.map(hideIn);
  return isObject(value) ? hideFields(value) : value;
}

function hideFields(object: ValueObject): ValueObject {
  const hide = (key: string, value: Value): Value =>
    SECRET_FIELDS.has(key) && value ? fingerprint(value) : hideIn(value);
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, hide(key, value)]));
}

/** The object as the model may hold it. Its last applied manifest repeats every secret, so that is cleaned too. */
export function withoutSecrets(object: ValueObject): ValueObject {
  const lastApplied = lastAppliedOf(object);
  const cleaned = hideFields(withField(object, ['metadata', 'managedFields'], undefined));
  return withField(cleaned, LAST_APPLIED, lastApplied && JSON.stringify(hideFields(lastApplied)));
}

/** True if part of the value was hidden, so that it cannot be written to a file. */
export function holdsHiddenValue(value: Value): boolean {
  return JSON.stringify(value).includes(HIDDEN);
}
