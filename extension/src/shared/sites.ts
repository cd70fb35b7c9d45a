// What the worker and the panel both need to know of an address.

/** The host as the hub's list of captured sites has it, or undefined for what is not on the web. */
export function captureHost(address: string | undefined): string | undefined {
  if (!address || !/^https?:/.test(address) || !URL.canParse(address)) return undefined;
  return new URL(address).hostname.replace(/^www\.|^\[|[\].]$/g, "");
}

const SENSITIVE_WORDS =
  "(log|sign)[-_]?(in|on|up)|auth|oauth2?|authorize|sso|saml|2fa|mfa|(reset|forgot|change)?[-_]?password([-_]reset)?|" +
  "checkout|pay|payments?|billing|entrar|senha|pagamento|connexion|paiement|pago|kasse";
const SENSITIVE = new RegExp(`^(accounts?|${SENSITIVE_WORDS})\\.|[/#](${SENSITIVE_WORDS})([/.?#;]|$)`, "i");

/** True for the address of a login or a payment. */
export function isSensitiveAddress(address: string): boolean {
  const { hostname, pathname, hash } = new URL(address);
  return SENSITIVE.test(hostname + pathname + hash);
}
