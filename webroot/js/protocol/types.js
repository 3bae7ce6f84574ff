// The schemas of /openapi.yaml that the client uses. This file holds only types and is never loaded.

/**
 * @typedef {{city: string, lat: number, lon: number}} DemoCity
 * @typedef {{genders: string[], minPhotos: number, maxPhotos: number, demo: DemoCity | null}} Config
 * @typedef {{userId: string, accessToken: string, refreshToken: string, expiresIn: number}} Tokens
 * @typedef {{lat: number, lon: number}} Point
 * @typedef {{genders: string[], minAge: number, maxAge: number, maxDistanceKm: number}} Preferences
 * @typedef {{id: string, url: string, thumbnailUrl: string, width: number, height: number}} Photo
 * @typedef {{userId: string, name: string, age: number, bio: string, distanceKm: number, photos: Photo[]}} Card
 * @typedef {'like' | 'pass'} Decision
 * @typedef {{userId: string, decision: Decision}} Swipe
 * @typedef {{status: number, match: Match | null, code?: string, retryAfter?: number}} SwipeResult
 * @typedef {{matchId: string, clientId: string, text: string}} UnsentMessage
 * @typedef {UnsentMessage & {seq: number, senderId: string, sentAt: string}} Message
 * @typedef {{userId: string, name: string | null, blockedAt: string}} Block
 */

/**
 * @typedef {object} Profile
 * @property {string} userId
 * @property {string | null} name
 * @property {string | null} birthDate
 * @property {string | null} gender
 * @property {string} bio
 * @property {boolean} paused
 * @property {Point | null} location
 * @property {Preferences} preferences
 * @property {Photo[]} photos
 * @property {string[]} missing
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {Card} user
 * @property {string} createdAt
 * @property {number} lastSeq
 * @property {number} unread
 * @property {number} readSeq
 * @property {number} theirReadSeq
 * @property {{senderId: string, text: string, sentAt: string} | null} lastMessage
 */

/**
 * @typedef {{type: 'auth', token: string}
 *   | {type: 'ping'}
 *   | {type: 'typing', matchId: string}
 *   | {type: 'read', matchId: string, seq: number}} ClientFrame
 *
 * @typedef {{type: 'ready' | 'resync' | 'pong' | 'error'}
 *   | {type: 'match', match: Match}
 *   | {type: 'message', message: Message}
 *   | {type: 'read', matchId: string, userId: string, seq: number}
 *   | {type: 'typing' | 'unmatch', matchId: string}} ServerFrame
 */

/**
 * Durable JSON values that the platform supplies. Several windows may share one store.
 *
 * @typedef {object} Store
 * @property {(key: string) => unknown} get Undefined when absent.
 * @property {(key: string, value: unknown) => boolean} set False when there is no room.
 * @property {(key: string) => void} remove
 * @property {() => string[]} keys
 * @property {import('./topic.js').Topic<string>} changed The key, after a write by this window or another.
 */

export {};
