import { InputError } from '../../../shared/model/input-error';

/** The first pattern that matches the identity platform's reply gives the advice. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [
    /AADSTS(65001|65004|650057|90094)\b|consent_required/,
    'Consent is missing. Give the app registration the delegated permission user_impersonation of Azure Service Management, and have it granted.',
  ],
  [/AADSTS(90002|900023)\b|invalid_tenant/, 'The tenant was not found. Check its id or domain, and the cloud.'],
  [
    /AADSTS(50020|90072|50194|500011)\b/,
    'The account or the app does not belong to this tenant. Name the tenant that holds the subscriptions.',
  ],
  [/AADSTS700016\b/, 'The tenant has no app with this client id. Check the client id and the tenant.'],
  [/AADSTS7000222\b/, 'The client secret has expired. Create a new one in the app registration.'],
  [/AADSTS7000215\b/, "The client secret is wrong. Use the secret's value, not its id."],
  [/AADSTS7000218\b/, 'The app registration must allow public client flows. Turn that on under Authentication.'],
  [/AADSTS(50011|500113)\b/, 'The app registration needs http://localhost as a redirect URI for desktop applications.'],
  [
    /AADSTS(700027|700024|70021|70021\d)\b/,
    'The certificate or federated token was not accepted. Check that it is current and that the app registration trusts it.',
  ],
  [
    /AADSTS(50076|50079|50078)\b/,
    'This tenant asks for multi-factor authentication. Sign in again, naming the tenant.',
  ],
  [
    /AADSTS(53003|53000)\b/,
    'A Conditional Access policy blocks this sign-in. Try another way, or ask an administrator.',
  ],
  [/device_code_expired|expired_token/, 'The device code ran out before it was entered. Start again.'],
  [/access_denied|authorization_declined/, 'The sign-in was declined.'],
  [
    /AADSTS(70008|700082|70043|50173|50133)\b|no_tokens_found|interaction_required|invalid_grant/,
    'The sign-in has expired. Sign in again.',
  ],
];

/** The reply itself is never quoted, only its code: it can hold what was sent. */
export function signInError(reply: string, fallbackCode: string): InputError {
  const code = /AADSTS\d+/.exec(reply)?.[0] ?? fallbackCode;
  const advice = ADVICE.find(([pattern]) => pattern.test(reply))?.[1];
  return new InputError(`${advice ?? 'The sign-in failed. Check the tenant, the client id and the cloud.'} (${code})`);
}
