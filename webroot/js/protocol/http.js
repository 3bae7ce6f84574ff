const TIMEOUT_MS = 15_000;
const UPLOAD_TIMEOUT_MS = 180_000;

const TEMPORARY = ['unavailable', 'overloaded', 'rate_limited', 'request_timeout', 'internal'];

/**
 * A problem document. Whatever came without one is `unavailable`: no answer at all (status 0), or a proxy's error page,
 * whose 404 must not be taken for the end of a match.
 */
export class ApiError extends Error {
  /** @param {{status: number, code?: string, detail?: string, retryAfter?: number}} problem */
  constructor({ status, code = 'unavailable', detail = code, retryAfter = 0 }) {
    super(detail);
    this.status = status;
    this.code = code;
    /** Seconds. */
    this.retryAfter = retryAfter;
  }

  /** Whether the same call may soon succeed. The like cap lasts hours, so it counts as a refusal. */
  get temporary() {
    return TEMPORARY.includes(this.code);
  }
}

/** @param {unknown} error */
export const isUnauthorized = (error) => error instanceof ApiError && error.status === 401 && !error.temporary;

/**
 * One call to the API. Rejects with an {@link ApiError}.
 *
 * @template T The answer's schema.
 * @param {string} method
 * @param {string} url
 * @param {object} [body] A Blob goes as it is, anything else as JSON.
 * @param {string} [token]
 * @returns {Promise<T>}
 */
export async function call(method, url, body, token) {
  const upload = body instanceof Blob;
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body) headers.set('Content-Type', upload ? body.type || 'application/octet-stream' : 'application/json');
  let response, answer;
  try {
    response = await fetch(url, {
      method,
      headers,
      body: upload ? body : JSON.stringify(body),
      cache: 'no-store',
      signal: AbortSignal.timeout(upload ? UPLOAD_TIMEOUT_MS : TIMEOUT_MS),
    });
    const text = await response.text();
    // A Wi-Fi portal's 200 fails to parse, and so counts as no answer.
    const expectJson = response.ok || response.headers.get('Content-Type')?.includes('problem+json');
    answer = text && expectJson ? JSON.parse(text) : undefined;
  } catch {
    throw new ApiError({ status: 0 });
  }
  if (response.ok) return answer;
  const retryAfter = Number(response.headers.get('Retry-After')) || 0;
  throw new ApiError({ ...answer, status: response.status, retryAfter });
}
